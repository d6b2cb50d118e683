package org.kithdb.internal.binding;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Points;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.internal.value.Values;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

/** The conversions to the types that are no collection, choice or record of the caller's. */
final class Scalars {
  private static final Map<Class<?>, Conversion> BY_CLASS =
      Map.ofEntries(
          entry(Boolean.class, "boolean", Scalars::toBoolean),
          entry(Integer.class, "int", value -> Math.toIntExact(toLong(value))),
          entry(Long.class, "long", Scalars::toLong),
          entry(Double.class, "double", Scalars::toDouble),
          entry(Float.class, "float", value -> (float) toDouble(value)),
          entry(String.class, "string", String.class::cast),
          entry(Object.class, "any", value -> value),
          entry(UUID.class, "uuid", Scalars::toUuid),
          entry(byte[].class, "bytes", Scalars::toBytes),
          entry(float[].class, "[float]", Scalars::toVector),
          entry(Point.class, "point", Scalars::toPoint),
          temporal(ValueKind.DATE),
          temporal(ValueKind.LOCAL_TIME),
          temporal(ValueKind.TIME),
          temporal(ValueKind.LOCAL_DATETIME),
          entry(Instant.class, "instant", Scalars::toInstant),
          entry(ZonedDateTime.class, "zoneddatetime", Scalars::toZoned),
          entry(OffsetDateTime.class, "offsetdatetime", it -> toZoned(it).toOffsetDateTime()),
          entry(CalendarDuration.class, "duration", Scalars::toDuration),
          entry(Duration.class, "duration", value -> Duration.parse(toDuration(value).toString())),
          entry(Period.class, "period", Scalars::toPeriod));

  private Scalars() {}

  static @Nullable Conversion to(Class<?> boxed) {
    return BY_CLASS.get(boxed);
  }

  /** The members of a list or an array, or the pieces of text between commas. */
  static List<?> members(Object value) {
    if (value instanceof String text) {
      return text.isEmpty() ? List.of() : List.of(text.split(",", -1));
    }
    return requireNonNull(Values.asList(value));
  }

  private static Map.Entry<Class<?>, Conversion> entry(
      Class<?> type, String name, UnaryOperator<Object> convert) {
    return Map.entry(type, new Conversion(name, convert));
  }

  private static Map.Entry<Class<?>, Conversion> temporal(ValueKind kind) {
    return entry(
        kind.javaClass,
        kind.javaClass.getSimpleName().toLowerCase(Locale.ROOT),
        value -> value instanceof String text ? kind.parse(text) : kind.javaClass.cast(value));
  }

  private static boolean toBoolean(Object value) {
    if (value instanceof String text
        && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
      return Boolean.parseBoolean(text);
    }
    return (Boolean) value;
  }

  private static long toLong(Object value) {
    return switch (value) {
      case Integer number -> number;
      case String text -> Long.parseLong(text.strip());
      default -> (Long) value;
    };
  }

  private static double toDouble(Object value) {
    return value instanceof String text ? Double.parseDouble(text) : ((Number) value).doubleValue();
  }

  /** {@link UUID#fromString} alone would take {@code 1-2-3-4-5}. */
  private static UUID toUuid(Object value) {
    UUID id = UUID.fromString(value.toString());
    if (!id.toString().equalsIgnoreCase(value.toString())) {
      throw new IllegalArgumentException("Not the usual form");
    }
    return id;
  }

  private static byte[] toBytes(Object value) {
    if (value instanceof byte[] bytes) {
      return bytes;
    }
    if (value instanceof String text) {
      return Base64.getDecoder().decode(text);
    }
    List<?> members = members(value);
    byte[] bytes = new byte[members.size()];
    for (int i = 0; i < bytes.length; i++) {
      long number = toLong(requireNonNull(members.get(i)));
      bytes[i] = (byte) number;
      if (bytes[i] != number) {
        throw new ArithmeticException("Not a byte");
      }
    }
    return bytes;
  }

  private static float[] toVector(Object value) {
    if (value instanceof float[] floats) {
      return floats;
    }
    List<?> members = members(value);
    float[] floats = new float[members.size()];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = Values.toFloat(toDouble(requireNonNull(members.get(i))));
    }
    return floats;
  }

  private static Point toPoint(Object value) {
    return switch (value) {
      case String text -> Points.parse(text, null);
      case Map<?, ?> fields -> Points.of(fields);
      default -> (Point) value;
    };
  }

  private static Instant toInstant(Object value) {
    return switch (value) {
      case Instant time -> time;
      case String text when !text.endsWith("]") -> Instant.parse(text);
      default -> toZoned(value).toInstant();
    };
  }

  private static ZonedDateTime toZoned(Object value) {
    return switch (value) {
      case String text -> ZonedDateTime.parse(text);
      case Instant time -> time.atZone(ZoneOffset.UTC);
      case OffsetDateTime time -> time.toZonedDateTime();
      default -> (ZonedDateTime) value;
    };
  }

  private static Period toPeriod(Object value) {
    CalendarDuration span = toDuration(value);
    if (span.seconds() != 0 || span.nanos() != 0) {
      throw new ArithmeticException("A period has no seconds");
    }
    return Period.of(0, Math.toIntExact(span.months()), Math.toIntExact(span.days())).normalized();
  }

  private static CalendarDuration toDuration(Object value) {
    return switch (value) {
      case String text -> CalendarDuration.parse(text);
      case Duration span -> CalendarDuration.of(span);
      case Period span -> CalendarDuration.of(span);
      default -> (CalendarDuration) value;
    };
  }
}
