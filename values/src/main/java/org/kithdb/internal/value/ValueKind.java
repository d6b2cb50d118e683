package org.kithdb.internal.value;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

/**
 * The kinds of value that a property can hold, one for each Java class.
 *
 * <p>Code that treats each kind in its own way switches over this enum and has no {@code default},
 * so that the compiler finds every place that a new kind must touch. The order of the constants
 * means nothing, and no file or protocol holds it.
 */
public enum ValueKind {
  BOOLEAN(Boolean.class),
  INT(Integer.class),
  LONG(Long.class),
  DOUBLE(Double.class),
  STRING(String.class),
  LIST(List.class),
  DATE(LocalDate.class),
  INSTANT(Instant.class),
  LOCAL_TIME(LocalTime.class),
  TIME(OffsetTime.class),
  LOCAL_DATETIME(LocalDateTime.class),
  ZONED_DATETIME(ZonedDateTime.class),
  DURATION(CalendarDuration.class),
  POINT(Point.class),
  /** It compares as the list of its integers. */
  BYTES(byte[].class),
  /** It compares as the list of its floats. */
  VECTOR(float[].class);

  public final Class<?> javaClass;

  ValueKind(Class<?> javaClass) {
    this.javaClass = javaClass;
  }

  /** A value's kind, or null for null and for whatever no property can hold. */
  public static @Nullable ValueKind of(@Nullable Object value) {
    return switch (value) {
      case Long _ -> LONG;
      case String _ -> STRING;
      case Integer _ -> INT;
      case Double _ -> DOUBLE;
      case Boolean _ -> BOOLEAN;
      case Instant _ -> INSTANT;
      case ZonedDateTime _ -> ZONED_DATETIME;
      case LocalDate _ -> DATE;
      case LocalTime _ -> LOCAL_TIME;
      case OffsetTime _ -> TIME;
      case LocalDateTime _ -> LOCAL_DATETIME;
      case CalendarDuration _ -> DURATION;
      case List<?> _ -> LIST;
      case Point _ -> POINT;
      case byte[] _ -> BYTES;
      case float[] _ -> VECTOR;
      case null, default -> null;
    };
  }

  /** Whether it is a date, a time or a duration. */
  public boolean isTemporal() {
    return switch (this) {
      case DATE, INSTANT, LOCAL_TIME, TIME, LOCAL_DATETIME, ZONED_DATETIME, DURATION -> true;
      case BOOLEAN, INT, LONG, DOUBLE, STRING, LIST, POINT, BYTES, VECTOR -> false;
    };
  }

  /**
   * Reads what a temporal value's {@code toString} writes. {@link IsoText} reads what people write.
   *
   * @throws java.time.DateTimeException if the text has another form
   */
  public Object parse(String text) {
    return switch (this) {
      case DATE -> LocalDate.parse(text);
      case INSTANT -> Instant.parse(text);
      case LOCAL_TIME -> LocalTime.parse(text);
      case TIME -> OffsetTime.parse(text);
      case LOCAL_DATETIME -> LocalDateTime.parse(text);
      case ZONED_DATETIME -> ZonedDateTime.parse(text);
      case DURATION -> CalendarDuration.parse(text);
      case BOOLEAN, INT, LONG, DOUBLE, STRING, LIST, POINT, BYTES, VECTOR ->
          throw new IllegalStateException(this + " is not temporal");
    };
  }
}
