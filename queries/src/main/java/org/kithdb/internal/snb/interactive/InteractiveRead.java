package org.kithdb.internal.snb.interactive;

import java.util.function.Function;
import org.kithdb.internal.snb.graph.Binders;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.Query;
import org.kithdb.schema.Schema;

/** Makes a read that says what to do about a database without derived data. */
final class InteractiveRead {
  private InteractiveRead() {}

  static <P extends Record, R extends Record> Procedure<P, R> of(
      String name,
      String description,
      Class<P> parameters,
      Class<R> row,
      Function<Schema, Query<P, R>> binder) {
    String advice = name + " needs an SNB database made by kith load, without --no-derived.";
    return new Procedure.Read<>(
        name, description, parameters, row, Binders.advising(binder, advice));
  }
}
