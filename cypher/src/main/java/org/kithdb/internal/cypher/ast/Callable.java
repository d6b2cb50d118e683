package org.kithdb.internal.cypher.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;

/** What CALL runs. Arguments and results are Cypher's values, as a query's result holds them. */
public interface Callable {
  /** A parameter or a column. Any may be null. */
  record Field(String name, ValueType type, boolean optional) {}

  /** Rows that hold something, such as a file, until the call ends. */
  interface OpenRows extends Iterable<List<@Nullable Object>>, AutoCloseable {
    @Override
    void close();
  }

  String name();

  /** Optional ones may be left off the end, and are then null. */
  List<Field> parameters();

  /** With none, each incoming row passes on once. */
  List<Field> columns();

  boolean writes();

  /** The rows may be made as they are taken. */
  Iterable<List<@Nullable Object>> call(ReadTx tx, List<@Nullable Object> arguments);
}
