package org.kithdb.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.schema.Type;

/** Converts the fixed-size types to and from a long, and text to bytes. */
public final class Values {
  private static final int LONGEST_QUOTE = 80;

  private Values() {}

  /** Whether a type's values are stored as numbers and not as bytes. */
  public static boolean isNumber(Type type) {
    return type != Type.STRING && type != Type.LIST && type != Type.ANY;
  }

  /** The stored form of {@code value}, unless {@code type} cannot hold it. */
  public static OptionalLong toNumber(Type type, Object value) {
    try {
      return switch (value) {
        case Boolean flag when type == Type.BOOLEAN -> OptionalLong.of(flag ? 1 : 0);
        case Integer number when type == Type.INT || type == Type.LONG -> OptionalLong.of(number);
        case Long number when type == Type.LONG -> OptionalLong.of(number);
        case Long number when type == Type.INT -> ifInt(number);
        case Integer number when type == Type.DOUBLE -> toNumber(type, number.doubleValue());
        case Long number
            when type == Type.DOUBLE && ValueOrder.equal(number, number.doubleValue()) ->
            toNumber(type, number.doubleValue());
        case Double number when type == Type.DOUBLE ->
            OptionalLong.of(Double.doubleToLongBits(number));
        case LocalDate date when type == Type.DATE -> ifInt(date.toEpochDay());
        case Instant time
            when type == Type.DATETIME && time.get(ChronoField.NANO_OF_SECOND) % 1_000_000 == 0 ->
            OptionalLong.of(time.toEpochMilli());
        case ZonedDateTime time when isPlainInstant(time) -> toNumber(type, time.toInstant());
        default -> OptionalLong.empty();
      };
    } catch (ArithmeticException outOfRange) {
      return OptionalLong.empty();
    }
  }

  /** Whether a DATETIME, which has no zone and no unit below the millisecond, holds all of it. */
  static boolean isPlainInstant(ZonedDateTime time) {
    return time.getZone().equals(ZoneOffset.UTC)
        && time.getNano() % 1_000_000 == 0
        && Math.abs(time.toEpochSecond()) < Long.MAX_VALUE / 1000;
  }

  private static OptionalLong ifInt(long number) {
    return number == (int) number ? OptionalLong.of(number) : OptionalLong.empty();
  }

  public static Object fromNumber(Type type, long stored) {
    return switch (type) {
      case BOOLEAN -> Boolean.valueOf(stored != 0);
      case INT -> Integer.valueOf((int) stored);
      case LONG -> Long.valueOf(stored);
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(stored));
      case DATE -> LocalDate.ofEpochDay(stored);
      case DATETIME -> Instant.ofEpochMilli(stored);
      case STRING, LIST, ANY -> throw new IllegalArgumentException(type + " is not a number");
    };
  }

  /**
   * Refuses half a surrogate pair, which {@link String#getBytes} would turn into a question mark.
   */
  public static byte[] utf8(String text) {
    if (!isWellFormed(text)) {
      throw new SchemaException(
          "A string holds half of a surrogate pair, which is not Unicode text. Cut strings between"
              + " characters.");
    }
    return text.getBytes(UTF_8);
  }

  public static boolean isWellFormed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        return false;
      }
    }
    return true;
  }

  /**
   * The nearest member of a vector.
   *
   * @throws ArithmeticException if the number is finite and that is not
   */
  public static float toFloat(double number) {
    if (Float.isInfinite((float) number) && Double.isFinite(number)) {
      throw new ArithmeticException(number + " is too large for a float of 4 bytes");
    }
    return (float) number;
  }

  /** A list, or a byte array or vector seen as one. Null for any other value. */
  public static @Nullable List<?> asList(@Nullable Object value) {
    return switch (value) {
      case List<?> list -> list;
      case byte[] bytes -> new ByteList(bytes);
      case float[] floats -> new FloatList(floats);
      case null, default -> null;
    };
  }

  /** The refusal of a value whose class no property can hold. */
  public static SchemaException unstorable(Object value) {
    return new SchemaException(
        ("Kith cannot store a %s. Use a Boolean, Integer, Long, Double, LocalDate, Instant,"
                + " String or List; or a LocalTime, OffsetTime, LocalDateTime, ZonedDateTime,"
                + " OffsetDateTime, CalendarDuration, Float, UUID, Point, byte[] or float[].")
            .formatted(value.getClass().getTypeName()));
  }

  /** A value as a message shows it, cut short if it is long. */
  public static String quote(@Nullable Object value) {
    List<?> list = asList(value);
    String text = String.valueOf(list != null ? list : value);
    if (text.codePointCount(0, text.length()) > LONGEST_QUOTE) {
      text = text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "...";
    }
    return value instanceof String ? '"' + text + '"' : text;
  }
}
