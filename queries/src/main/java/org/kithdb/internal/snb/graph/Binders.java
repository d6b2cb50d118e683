package org.kithdb.internal.snb.graph;

import java.util.function.Function;
import org.kithdb.error.SchemaException;
import org.kithdb.schema.Schema;

/** Makes a read say what to do about a database that lacks its derived data. */
public final class Binders {
  private Binders() {}

  /** A binder that adds {@code advice} to the error of a missing name. */
  public static <T> Function<Schema, T> advising(Function<Schema, T> binder, String advice) {
    return schema -> {
      try {
        return binder.apply(schema);
      } catch (SchemaException missing) {
        throw new SchemaException(missing.getMessage() + " " + advice);
      }
    };
  }
}
