package org.kithdb.internal.cypher.runtime;

import org.jspecify.annotations.Nullable;
import org.kithdb.query.QueryException;

/** A compiled expression. Threads share it. */
@FunctionalInterface
public interface Evaluator {
  @Nullable Object eval(Frame frame);

  /** Whether a condition holds: null does not. */
  default boolean test(Frame frame) {
    Object value = eval(frame);
    if (value == null || value instanceof Boolean) {
      return Boolean.TRUE.equals(value);
    }
    throw new QueryException(
        QueryException.Kind.TYPE,
        "InvalidArgumentType",
        "A condition must be true, false or null.");
  }
}
