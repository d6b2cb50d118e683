package org.kithdb.internal.value;

import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

/**
 * The total order of ORDER BY, and the grouping that goes with it, for the {@linkplain QueryValues
 * values of queries} other than lists. It extends {@link ValueOrder} to values of different kinds,
 * to points, durations and NaN. Two values have equal grouping keys exactly if neither comes first.
 */
public final class SortOrder {
  private static final double TWO_TO_THE_63 = 0x1p63;

  private SortOrder() {}

  /** Points, times, durations, strings, booleans, numbers, and then NaN. */
  public static int compare(Object left, Object right) {
    int byKind = rank(left) - rank(right);
    if (byKind != 0) {
      return byKind;
    }
    if (left instanceof CalendarDuration duration) {
      return DurationMath.ORDER.compare(duration, (CalendarDuration) right);
    }
    if (left instanceof Point point) {
      return Points.ORDER.compare(point, (Point) right);
    }
    return isNaN(left) ? 0 : ValueOrder.compare(left, right);
  }

  private static int rank(Object value) {
    return switch (ValueKind.of(value)) {
      case POINT -> -1;
      case INSTANT, ZONED_DATETIME -> 0;
      case LOCAL_DATETIME -> 1;
      case DATE -> 2;
      case TIME -> 3;
      case LOCAL_TIME -> 4;
      case DURATION -> 5;
      case STRING -> 6;
      case BOOLEAN -> 7;
      case INT, LONG, DOUBLE -> isNaN(value) ? 9 : 8;
      case LIST, BYTES, VECTOR -> throw new IllegalArgumentException("A list sorts by its members");
      case null -> throw Values.unstorable(value);
    };
  }

  private static boolean isNaN(Object value) {
    return value instanceof Double number && number.isNaN();
  }

  /** A key for hashing, by which 1 and 1.0 are the same, as are two NaNs. */
  public static Object groupingKey(Object value) {
    if (value instanceof Double number) {
      long whole = number.longValue();
      return whole == number && number < TWO_TO_THE_63 ? (Object) whole : value;
    }
    return value;
  }
}
