package org.kithdb.internal.cypher.value;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.temporal.Temporals;
import org.kithdb.internal.value.Excerpt;
import org.kithdb.query.QueryException;

/** The errors that values cause. The expression that meets one adds its place in the text. */
public final class Errors {
  private static final int SHOWN_CODE_POINTS = 40;

  private Errors() {}

  /** Says what was needed, as in "AND needs a boolean", and adds what was given. */
  public static QueryException wrongType(String need, @Nullable Object given) {
    return wrongType(QueryException.Kind.TYPE, "InvalidArgumentType", need, given);
  }

  /** The same, where openCypher gives the error another name. */
  public static QueryException wrongType(
      QueryException.Kind kind, String detail, String need, @Nullable Object given) {
    return new QueryException(kind, detail, need + ", but was given " + describe(given) + ".");
  }

  public static QueryException outOfRange(String message) {
    return new QueryException(QueryException.Kind.ARGUMENT, "NumberOutOfRange", message);
  }

  public static QueryException overflow(String calculation) {
    return new QueryException(
        QueryException.Kind.ARITHMETIC,
        "IntegerOverflow",
        calculation + " does not fit in a 64-bit integer.");
  }

  /** A value's type, and the value if it is simple. */
  public static String describe(@Nullable Object value) {
    return switch (value) {
      case null -> "null";
      case Boolean it -> "the boolean " + it;
      case Long it -> "the integer " + it;
      case Double it -> "the float " + it;
      case String it -> "the string '" + Excerpt.of(it, SHOWN_CODE_POINTS) + "'";
      default ->
          Temporals.isTemporal(value)
              ? "the temporal value " + Temporals.text(value)
              : Values.typeOf(value).inWords();
    };
  }
}
