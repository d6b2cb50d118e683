package org.kithdb.internal.value;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.chrono.ChronoZonedDateTime;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

/**
 * The one order of stored values, which lookups, constraints and Cypher share. Numbers compare
 * exactly across their classes, so 1 equals 1.0, and NaN equals nothing. Values of different kinds
 * are neither equal nor ordered. A byte array and a vector count as the lists of their members.
 */
public final class ValueOrder {
  /** The values that can be compared with each other. */
  public enum Kind {
    NUMBER,
    DATE,
    DATETIME,
    BOOLEAN,
    STRING,
    LIST,
    /** Null, NaN, and whatever cannot be stored. */
    NONE,
    LOCAL_TIME,
    TIME,
    LOCAL_DATETIME,
    DURATION,
    POINT
  }

  private ValueOrder() {}

  public static Kind kind(@Nullable Object value) {
    return switch (ValueKind.of(value)) {
      case INT, LONG, DOUBLE ->
          value instanceof Double number && number.isNaN() ? Kind.NONE : Kind.NUMBER;
      case DATE -> Kind.DATE;
      case INSTANT, ZONED_DATETIME -> Kind.DATETIME;
      case LOCAL_TIME -> Kind.LOCAL_TIME;
      case TIME -> Kind.TIME;
      case LOCAL_DATETIME -> Kind.LOCAL_DATETIME;
      case DURATION -> Kind.DURATION;
      case BOOLEAN -> Kind.BOOLEAN;
      case STRING -> Kind.STRING;
      case LIST, BYTES, VECTOR -> Kind.LIST;
      case POINT -> Kind.POINT;
      case null -> Kind.NONE;
    };
  }

  /** Whether {@link #compare} applies to the two, so that {@code <} has an answer. */
  public static boolean areComparable(Object left, Object right) {
    Kind kind = kind(left);
    return switch (kind) {
      case NUMBER, DATE, DATETIME, BOOLEAN, STRING, LOCAL_TIME, TIME, LOCAL_DATETIME ->
          kind == kind(right);
      case LIST, DURATION, POINT, NONE -> false;
    };
  }

  public static boolean equal(@Nullable Object left, @Nullable Object right) {
    List<?> first = Values.asList(left);
    List<?> second = Values.asList(right);
    if (first != null && second != null) {
      var others = second.iterator();
      return first.size() == second.size()
          && first.stream().allMatch(member -> equal(member, others.next()));
    }
    if (left == null
        || right == null
        || left instanceof CalendarDuration
        || left instanceof Point) {
      return Objects.equals(left, right);
    }
    return areComparable(left, right) && compare(left, right) == 0;
  }

  /**
   * Compares two values of one kind, other than lists, durations and points. Times with zones
   * compare by instant and then by zone, so only those in one zone are equal. An {@link Instant} is
   * in UTC.
   */
  public static int compare(Object left, Object right) {
    return switch (left) {
      case Double first when right instanceof Double second ->
          Double.compare(first + 0.0, second + 0.0);
      case Double first -> -compareExactly(((Number) right).longValue(), first);
      case Number first when right instanceof Double second ->
          compareExactly(first.longValue(), second);
      case Number first -> Long.compare(first.longValue(), ((Number) right).longValue());
      case String first -> compareText(first, (String) right);
      case Instant _, ZonedDateTime _ -> compareDateTimes(left, right);
      case OffsetTime first -> first.compareTo((OffsetTime) right);
      case LocalDateTime first -> first.compareTo((LocalDateTime) right);
      case LocalDate first -> first.compareTo((LocalDate) right);
      case LocalTime first -> first.compareTo((LocalTime) right);
      case Boolean first -> first.compareTo((Boolean) right);
      default -> throw new IllegalArgumentException(kind(left) + " values have no order");
    };
  }

  /** By code point, where {@link String#compareTo} would put an emoji before U+FFFF. */
  public static int compareText(String left, String right) {
    for (int i = 0, common = Math.min(left.length(), right.length()); i < common; i++) {
      char a = left.charAt(i);
      char b = right.charAt(i);
      if (a != b) {
        return Character.isSurrogate(a) == Character.isSurrogate(b)
            ? a - b
            : Character.isSurrogate(a) ? 1 : -1;
      }
    }
    return left.length() - right.length();
  }

  /** At one instant: from west to east, and a bare offset before the named zones that have it. */
  private static int compareDateTimes(Object left, Object right) {
    if (left instanceof ZonedDateTime first
        && right instanceof ZonedDateTime second
        && first.getZone() instanceof ZoneOffset offset
        && offset.equals(second.getZone())) {
      // The common case, which needs no seconds since 1970.
      return first.toLocalDateTime().compareTo(second.toLocalDateTime());
    }
    int sign =
        left instanceof ZonedDateTime first && right instanceof ZonedDateTime second
            ? ChronoZonedDateTime.timeLineOrder().compare(first, second)
            : instant(left).compareTo(instant(right));
    if (sign == 0) {
      sign = Integer.compare(offsetSeconds(left), offsetSeconds(right));
    }
    return sign != 0 ? sign : zoneName(left).compareTo(zoneName(right));
  }

  private static int offsetSeconds(Object time) {
    return time instanceof ZonedDateTime zoned ? zoned.getOffset().getTotalSeconds() : 0;
  }

  private static String zoneName(Object time) {
    return time instanceof ZonedDateTime zoned && !(zoned.getZone() instanceof ZoneOffset)
        ? zoned.getZone().getId()
        : "";
  }

  private static Instant instant(Object time) {
    return time instanceof ZonedDateTime zoned ? zoned.toInstant() : (Instant) time;
  }

  private static int compareExactly(long whole, double real) {
    int rounded = Double.compare((double) whole, real + 0.0);
    if (rounded != 0) {
      return rounded;
    }
    return real == 0x1p63 ? -1 : Long.compare(whole, (long) real);
  }
}
