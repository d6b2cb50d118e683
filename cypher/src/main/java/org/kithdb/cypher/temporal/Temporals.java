package org.kithdb.cypher.temporal;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;
import org.kithdb.cypher.ast.BinaryOp;
import org.kithdb.query.CalendarDuration;

/** What expressions do with dates, times and durations. */
public final class Temporals {
  private Temporals() {}

  public static boolean isTemporal(@Nullable Object value) {
    return value instanceof ZonedDateTime
        || value instanceof LocalDate
        || value instanceof CalendarDuration
        || value instanceof LocalDateTime
        || value instanceof LocalTime
        || value instanceof OffsetTime;
  }

  public static Object field(Object value, String key) {
    throw new UnsupportedOperationException();
  }

  /** The result, or null if the operator does not apply to these operands. */
  public static @Nullable Object arithmetic(BinaryOp operator, Object left, Object right) {
    return null;
  }

  public static Object negate(Object value) {
    throw new UnsupportedOperationException();
  }

  /** The sign of the comparison, or null if the two are incomparable, as all durations are. */
  public static @Nullable Integer compare(Object a, Object b) {
    throw new UnsupportedOperationException();
  }

  public static int order(Object a, Object b) {
    throw new UnsupportedOperationException();
  }

  public static Object groupingKey(Object value) {
    return value;
  }

  public static String text(Object value) {
    return value.toString();
  }
}
