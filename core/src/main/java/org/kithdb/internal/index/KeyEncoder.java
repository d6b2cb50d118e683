package org.kithdb.internal.index;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.internal.value.Values;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

/**
 * Writes values as bytes that sort as {@code ORDER BY} does, and are the same exactly for values
 * that group together. No value's bytes start with another's, so a key is simply its values in
 * turn. Each starts with a tag:
 *
 * <pre>
 * 1 list            members, 0                    7 local time  nanoseconds of the day
 * 2 point           system, x, y, z or 0          8 duration    length, nanos, months, days
 * 3 datetime        seconds, nanos, offset, zone  9 string      characters, 0
 * 4 local datetime  day, nanoseconds of the day   10 boolean    0 or 1
 * 5 date            day                           16 to 35      a number
 * 6 time            nanoseconds in UTC, local     36 NaN, 37 null
 * </pre>
 *
 * An integer is a byte from 17 to 34 for its sign and length, and then as few bytes as hold it. A
 * number is its floor, and then 0 if it is whole, or else 1 and its bits. One beyond a long's range
 * is 16 or 35, and its bits.
 */
final class KeyEncoder {
  private static final int END = 0;
  private static final int LIST = 1;
  private static final int POINT = 2;
  private static final int DATETIME = 3;
  private static final int LOCAL_DATETIME = 4;
  private static final int DATE = 5;
  private static final int TIME = 6;
  private static final int LOCAL_TIME = 7;
  private static final int DURATION = 8;
  private static final int STRING = 9;
  private static final int BOOLEAN = 10;
  private static final int BELOW_LONGS = 16;
  private static final int ZERO = 26;
  private static final int ABOVE_LONGS = 35;
  private static final int NAN = 36;
  private static final int NULL = 37;

  private static final long SECONDS_PER_MONTH = 2_629_746;
  private static final long SECONDS_PER_DAY = 86_400;

  private byte[] bytes = new byte[48];
  private int length;

  static KeyEncoder of(List<? extends @Nullable Object> values) {
    var key = new KeyEncoder();
    for (int i = 0; i < values.size(); i++) {
      key.value(values.get(i));
    }
    return key;
  }

  byte[] toByteArray() {
    return Arrays.copyOf(bytes, length);
  }

  /** Adds the lowest start of the values that can be compared with one, or else the highest. */
  KeyEncoder kindOf(Object value, boolean highest) {
    int tag = new KeyEncoder().value(value).bytes[0];
    return put(tag < BELOW_LONGS ? tag : highest ? ABOVE_LONGS : BELOW_LONGS);
  }

  /** Adds what the strings that start with a text start with. */
  KeyEncoder startOfString(String text) {
    return put(STRING).characters(text);
  }

  KeyEncoder value(@Nullable Object value) {
    if (value == null) {
      return put(NULL);
    }
    return switch (ValueKind.of(value)) {
      case INT, LONG -> integer(((Number) value).longValue()).put(END);
      case DOUBLE -> real((Double) value);
      case STRING -> startOfString((String) value).put(END);
      case BOOLEAN -> put(BOOLEAN).put((Boolean) value ? 1 : 0);
      case DATE -> put(DATE).integer(((LocalDate) value).toEpochDay());
      case INSTANT -> dateTime((Instant) value, 0, "");
      case ZONED_DATETIME -> {
        var time = (ZonedDateTime) value;
        String zone = time.getZone() instanceof ZoneOffset ? "" : time.getZone().getId();
        yield dateTime(time.toInstant(), time.getOffset().getTotalSeconds(), zone);
      }
      case LOCAL_DATETIME -> {
        var time = (LocalDateTime) value;
        yield put(LOCAL_DATETIME)
            .integer(time.toLocalDate().toEpochDay())
            .integer(time.toLocalTime().toNanoOfDay());
      }
      case TIME -> {
        var time = (OffsetTime) value;
        long local = time.toLocalTime().toNanoOfDay();
        yield put(TIME)
            .integer(local - time.getOffset().getTotalSeconds() * 1_000_000_000L)
            .integer(local);
      }
      case LOCAL_TIME -> put(LOCAL_TIME).integer(((LocalTime) value).toNanoOfDay());
      case DURATION -> duration((CalendarDuration) value);
      case POINT -> {
        var point = (Point) value;
        double z = Objects.requireNonNullElse(point.z(), 0.0);
        yield put(POINT).integer(point.crs().srid()).real(point.x()).real(point.y()).real(z);
      }
      case LIST, BYTES, VECTOR -> {
        put(LIST);
        requireNonNull(Values.asList(value)).forEach(this::value);
        yield put(END);
      }
      case null -> throw Values.unstorable(value);
    };
  }

  private KeyEncoder dateTime(Instant time, int offset, String zone) {
    put(DATETIME).integer(time.getEpochSecond()).integer(time.getNano());
    return integer(offset).characters(zone).put(END);
  }

  /** Its length in seconds may need more than a long, so it is written as a high and a low part. */
  private KeyEncoder duration(CalendarDuration span) {
    BigInteger seconds =
        BigInteger.valueOf(span.months())
            .multiply(BigInteger.valueOf(SECONDS_PER_MONTH))
            .add(BigInteger.valueOf(span.days()).multiply(BigInteger.valueOf(SECONDS_PER_DAY)))
            .add(BigInteger.valueOf(span.seconds()));
    put(DURATION).integer(seconds.shiftRight(Integer.SIZE).longValueExact());
    integer(Integer.toUnsignedLong(seconds.intValue())).integer(span.nanos());
    return integer(span.months()).integer(span.days());
  }

  private KeyEncoder real(double number) {
    if (Double.isNaN(number)) {
      return put(NAN);
    }
    if (number < -0x1p63 || number >= 0x1p63) {
      put(number < 0 ? BELOW_LONGS : ABOVE_LONGS);
    } else {
      double floor = Math.floor(number);
      integer((long) floor);
      if (floor == number) {
        return put(END);
      }
      put(1);
    }
    long bits = Double.doubleToLongBits(number);
    return lowBytes(bits ^ ((bits >> 63) | Long.MIN_VALUE), Long.BYTES);
  }

  private KeyEncoder integer(long number) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(number < 0 ? ~number : number);
    int count = Math.ceilDiv(bits, Byte.SIZE);
    return put(number < 0 ? ZERO - 1 - count : ZERO + count).lowBytes(number, count);
  }

  /**
   * Each UTF-16 unit takes one to three bytes, and surrogates go last. That is the order of code
   * points, and unlike UTF-8 it also has a place for a bound that holds half of a pair.
   */
  private KeyEncoder characters(String text) {
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (unit < 0x7F) {
        put(unit + 1);
      } else if (unit < 0x7E00) {
        lowBytes(0x8000 + unit, 2);
      } else {
        put(Character.isSurrogate(unit) ? 0xFF : 0xFE).lowBytes(unit, 2);
      }
    }
    return this;
  }

  private KeyEncoder lowBytes(long number, int count) {
    for (int i = count - 1; i >= 0; i--) {
      put((int) (number >>> (i * Byte.SIZE)));
    }
    return this;
  }

  private KeyEncoder put(int value) {
    if (length == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * length);
    }
    bytes[length++] = (byte) value;
    return this;
  }
}
