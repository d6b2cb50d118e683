package org.kithdb.internal.value;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.AbstractList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.kithdb.query.CalendarDuration;

/**
 * Converts values into the forms that queries compute with. A query has one class of integer,
 * {@link Long}, and one of point on the time line, {@link ZonedDateTime}.
 */
public final class QueryValues {
  private QueryValues() {}

  /** Integers widen, an instant becomes a time in UTC, and an array is seen as a list. */
  public static @Nullable Object fromStored(@Nullable Object stored) {
    if (stored == null) {
      return null;
    }
    return switch (ValueKind.of(stored)) {
      case INT -> Long.valueOf((Integer) stored);
      case INSTANT -> ((Instant) stored).atZone(ZoneOffset.UTC);
      case BYTES, VECTOR -> Values.asList(stored);
      case LIST -> fromList((List<?>) stored);
      case BOOLEAN,
          LONG,
          DOUBLE,
          STRING,
          DATE,
          LOCAL_TIME,
          TIME,
          LOCAL_DATETIME,
          ZONED_DATETIME,
          DURATION,
          POINT ->
          stored;
      case null -> stored;
    };
  }

  private static List<?> fromList(List<?> stored) {
    return switch (stored) {
      case ByteList _, FloatList _ -> stored;
      case PackedList inPlace ->
          new AbstractList<@Nullable Object>() {
            @Override
            public @Nullable Object get(int index) {
              return fromStored(inPlace.get(index));
            }

            @Override
            public int size() {
              return inPlace.size();
            }
          };
      default -> stored.stream().<@Nullable Object>map(QueryValues::fromStored).toList();
    };
  }

  /** A property's value as it leaves a query, where a byte array is one again. */
  public static Object toJava(Object value) {
    return switch (value) {
      case ByteList bytes -> bytes.toByteArray();
      case FloatList _ -> value;
      case List<?> list when list.stream().anyMatch(List.class::isInstance) ->
          list.stream().<@Nullable Object>map(it -> it == null ? null : toJava(it)).toList();
      default -> value;
    };
  }

  /**
   * A query's form of a single value from a Java program, or null if it is no single value. A byte
   * array and a vector count as single, and are copied.
   *
   * @throws ArithmeticException if it is an integer that a long cannot hold
   * @throws java.time.DateTimeException if it is an instant past the years that a date can have
   */
  public static @Nullable Object fromJava(Object value) {
    ValueKind kind = ValueKind.of(value);
    return switch (value) {
      case byte[] bytes -> new ByteList(bytes.clone());
      case float[] floats -> new FloatList(floats.clone());
      case ByteList _, FloatList _ -> value;
      case Object _ when kind != null -> kind == ValueKind.LIST ? null : fromStored(value);
      case Short _, Byte _, AtomicInteger _, AtomicLong _ -> ((Number) value).longValue();
      case BigInteger number -> number.longValueExact();
      case Number number -> number.doubleValue();
      case CharSequence _, Character _, UUID _ -> value.toString();
      case Enum<?> constant -> constant.name();
      case OffsetDateTime time -> time.toZonedDateTime();
      case Duration span -> CalendarDuration.of(span);
      case Period span -> CalendarDuration.of(span);
      default -> null;
    };
  }
}
