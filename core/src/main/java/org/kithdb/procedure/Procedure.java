package org.kithdb.procedure;

import java.util.function.Function;
import org.kithdb.schema.Schema;

/**
 * A named function of a transaction. Two records describe it to every front end: the components of
 * one are its parameters, and those of the other are its result's columns.
 *
 * @param <P> the parameters
 * @param <R> a result row
 */
public sealed interface Procedure<P extends Record, R extends Record> {
  /** What callers know it by. */
  String name();

  /** One line that says what it does. */
  String description();

  /** The record of its parameters. */
  Class<P> parameters();

  /** The record of a result row. */
  Class<R> row();

  /**
   * A procedure that runs on a snapshot.
   *
   * @param <P> the parameters
   * @param <R> a result row
   * @param name what callers know it by
   * @param description one line that says what it does
   * @param parameters the record of its parameters
   * @param row the record of a result row
   * @param binder makes its body for one database, resolving the handles that it needs
   */
  record Read<P extends Record, R extends Record>(
      String name,
      String description,
      Class<P> parameters,
      Class<R> row,
      Function<Schema, Query<P, R>> binder)
      implements Procedure<P, R> {}

  /**
   * A procedure that runs as one write transaction.
   *
   * @param <P> the parameters
   * @param <R> a result row
   * @param name what callers know it by
   * @param description one line that says what it does
   * @param parameters the record of its parameters
   * @param row the record of a result row
   * @param binder makes its body for one database, resolving the handles that it needs
   */
  record Write<P extends Record, R extends Record>(
      String name,
      String description,
      Class<P> parameters,
      Class<R> row,
      Function<Schema, Update<P, R>> binder)
      implements Procedure<P, R> {}
}
