package org.kithdb.internal.cypher.temporal;

import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Excerpt;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.QueryException;

/** The errors of temporal functions and operators. */
final class Mistakes {
  private static final int LONGEST_QUOTE = 80;

  private Mistakes() {}

  static QueryException value(String message) {
    return new QueryException(QueryException.Kind.ARGUMENT, "InvalidArgumentValue", message);
  }

  static QueryException type(String what, String needed, @Nullable Object found) {
    return new QueryException(
        QueryException.Kind.TYPE,
        "InvalidArgumentType",
        "%s must be %s, but is %s.".formatted(what, needed, describe(found)));
  }

  /** Rewords what java.time refused. */
  static QueryException refused(String operation, RuntimeException cause) {
    return cause instanceof ArithmeticException
        ? new QueryException(
            QueryException.Kind.ARITHMETIC,
            "IntegerOverflow",
            "The result of " + operation + " is out of range.")
        : value(
            "%s failed: %s."
                .formatted(
                    operation, Excerpt.of(String.valueOf(cause.getMessage()), 2 * LONGEST_QUOTE)));
  }

  static String describe(@Nullable Object value) {
    return switch (value) {
      case null -> "null";
      case String text -> "'" + Excerpt.of(text, LONGEST_QUOTE) + "'";
      case List<?> _ -> "a list";
      case Map<?, ?> _ -> "a map";
      case Number _, Boolean _, Temporal _, CalendarDuration _ -> value.toString();
      default -> "a part of the graph";
    };
  }
}
