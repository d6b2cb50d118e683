package org.kithdb.internal.value;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;
import org.kithdb.schema.Type;

/**
 * A value of any type as bytes: a tag, then the value, which ends where the bytes do.
 *
 * <pre>
 * 0 null      3 int, 4 bytes       6 date: epoch day, 4
 * 1 false     4 long, 8            7 instant: epoch milliseconds, 8
 * 2 true      5 double, 8
 *
 * 10 local time: nanoseconds of the day, 8     13 zoned datetime: epoch seconds, 8; nanos, 4; zone
 * 11 time: those; offset in seconds, 4         14 duration: months, days, seconds, 8 each; nanos, 4
 * 12 local datetime: epoch day, 8; local time  15 instant: epoch seconds, 8; nanos, 4
 *
 * 16 string: UTF-8              18 byte array          20 point: srid, 4; coordinates, 8 each
 * 17 list: a {@link PackedList}         19 vector: 4 each      21 date: epoch day, 8
 * </pre>
 *
 * Two tags are only read, from format 1: 8 is a string's length, 4, then UTF-8; and 9 is a list's
 * count, 4, then the values.
 */
public final class ValueCodec {
  /** How deep lists can be nested. */
  public static final int MAX_DEPTH = 64;

  private static final int NULL = 0;
  private static final int FALSE = 1;
  private static final int TRUE = 2;
  private static final int INT = 3;
  private static final int LONG = 4;
  private static final int DOUBLE = 5;
  private static final int DATE = 6;
  private static final int DATETIME = 7;
  private static final int FORMAT_1_STRING = 8;
  private static final int FORMAT_1_LIST = 9;
  private static final int LOCAL_TIME = 10;
  private static final int TIME = 11;
  private static final int LOCAL_DATETIME = 12;
  private static final int ZONED_DATETIME = 13;
  private static final int DURATION = 14;
  private static final int INSTANT = 15;
  private static final int STRING = 16;
  private static final int LIST = 17;
  private static final int BYTES = 18;
  private static final int VECTOR = 19;
  private static final int POINT = 20;
  private static final int FAR_DATE = 21;

  // The members of arrays, whose tags are never stored.
  private static final int BYTE = 253;
  private static final int FLOAT = 254;

  // Cypher could not read an instant past the years that a date can have.
  private static final Instant FIRST_INSTANT = LocalDateTime.MIN.toInstant(ZoneOffset.UTC);
  private static final Instant LAST_INSTANT = LocalDateTime.MAX.toInstant(ZoneOffset.UTC);

  private ValueCodec() {}

  public static byte[] encode(Object value) {
    var out = new Encoder();
    write(out, value, 0);
    return out.toByteArray();
  }

  public static @Nullable Object decode(byte[] bytes) {
    Object value = view(ByteBuffer.wrap(bytes));
    return value instanceof PackedList list ? list.detach() : value;
  }

  /**
   * As {@link #decode}, but a list, byte array or vector is a {@link PackedList} over these bytes,
   * which takes constant time.
   */
  public static @Nullable Object view(ByteBuffer bytes) {
    return read(bytes.order(LITTLE_ENDIAN).get(), bytes);
  }

  private static void write(Encoder out, @Nullable Object value, int depth) {
    if (value == null) {
      out.putByte(NULL);
      return;
    }
    switch (ValueKind.of(value)) {
      case null -> throw Values.unstorable(value);
      case BOOLEAN -> out.putByte((Boolean) value ? TRUE : FALSE);
      case INT -> out.putByte(INT).putInt((Integer) value);
      case LONG -> out.putByte(LONG).putLong((Long) value);
      case DOUBLE -> out.putByte(DOUBLE).putLong(Double.doubleToLongBits((Double) value));
      case STRING -> writeRaw(out.putByte(STRING), Values.utf8((String) value));
      case LIST -> {
        switch (value) {
          case ByteList bytes -> write(out, bytes.toByteArray(), depth);
          case FloatList floats -> write(out, floats.toFloatArray(), depth);
          default -> writeList(out, (List<?>) value, depth);
        }
      }
      case BYTES -> writeRaw(out.putByte(BYTES), (byte[]) value);
      case VECTOR -> {
        out.putByte(VECTOR);
        for (float member : (float[]) value) {
          out.putInt(Float.floatToIntBits(member));
        }
      }
      case POINT -> writePoint(out, (Point) value);
      case DATE -> {
        long day = ((LocalDate) value).toEpochDay();
        if (day == (int) day) {
          out.putByte(DATE).putInt((int) day);
        } else {
          out.putByte(FAR_DATE).putLong(day);
        }
      }
      case INSTANT -> writeInstant(out, (Instant) value);
      case LOCAL_TIME -> out.putByte(LOCAL_TIME).putLong(((LocalTime) value).toNanoOfDay());
      case TIME -> {
        var time = (OffsetTime) value;
        out.putByte(TIME)
            .putLong(time.toLocalTime().toNanoOfDay())
            .putInt(time.getOffset().getTotalSeconds());
      }
      case LOCAL_DATETIME -> {
        var time = (LocalDateTime) value;
        out.putByte(LOCAL_DATETIME)
            .putLong(time.toLocalDate().toEpochDay())
            .putLong(time.toLocalTime().toNanoOfDay());
      }
      case ZONED_DATETIME -> writeZoned(out, (ZonedDateTime) value);
      case DURATION -> {
        var span = (CalendarDuration) value;
        out.putByte(DURATION)
            .putLong(span.months())
            .putLong(span.days())
            .putLong(span.seconds())
            .putInt(span.nanos());
      }
    }
  }

  private static void writeZoned(Encoder out, ZonedDateTime time) {
    if (Values.isPlainInstant(time)) {
      write(out, time.toInstant(), 0);
    } else {
      out.putByte(ZONED_DATETIME)
          .putLong(time.toEpochSecond())
          .putInt(time.getNano())
          .putString(time.getZone().getId());
    }
  }

  private static void writeList(Encoder out, List<?> list, int depth) {
    if (depth == MAX_DEPTH) {
      throw new SchemaException("Lists can be nested at most " + MAX_DEPTH + " deep.");
    }
    var members = new Encoder();
    int[] bounds = new int[list.size() + 1];
    int count = 0;
    for (Object member : list) {
      write(members, member, depth + 1);
      bounds[++count] = members.length();
    }
    PackedList.write(out.putByte(LIST), members.array(), bounds);
  }

  private static void writeInstant(Encoder out, Instant time) {
    if (time.isBefore(FIRST_INSTANT) || time.isAfter(LAST_INSTANT)) {
      throw new SchemaException(time + " is out of range for a DATETIME.");
    }
    Values.toNumber(Type.DATETIME, time)
        .ifPresentOrElse(
            millis -> out.putByte(DATETIME).putLong(millis),
            () -> out.putByte(INSTANT).putLong(time.getEpochSecond()).putInt(time.getNano()));
  }

  private static void writePoint(Encoder out, Point point) {
    out.putByte(POINT)
        .putInt(point.crs().srid())
        .putLong(Double.doubleToLongBits(point.x()))
        .putLong(Double.doubleToLongBits(point.y()));
    if (point.z() != null) {
      out.putLong(Double.doubleToLongBits(point.z()));
    }
  }

  private static void writeRaw(Encoder out, byte[] bytes) {
    out.putRaw(bytes, 0, bytes.length);
  }

  /** As {@link #view}, after the tag. */
  static @Nullable Object read(int tag, ByteBuffer in) {
    return switch (tag) {
      case NULL -> null;
      case FALSE, TRUE -> Boolean.valueOf(tag == TRUE);
      case INT -> Values.fromNumber(Type.INT, in.getInt());
      case LONG -> Values.fromNumber(Type.LONG, in.getLong());
      case DOUBLE -> Values.fromNumber(Type.DOUBLE, in.getLong());
      case DATE -> Values.fromNumber(Type.DATE, in.getInt());
      case DATETIME -> Values.fromNumber(Type.DATETIME, in.getLong());
      case FAR_DATE -> LocalDate.ofEpochDay(in.getLong());
      case INSTANT -> Instant.ofEpochSecond(in.getLong(), in.getInt());
      case STRING -> new String(remainder(in), UTF_8);
      case LIST -> PackedList.of(in.slice().order(LITTLE_ENDIAN));
      case BYTES -> PackedList.ofArray(in.slice(), BYTE, Byte.BYTES);
      case VECTOR -> PackedList.ofArray(in.slice(), FLOAT, Float.BYTES);
      case BYTE -> Long.valueOf(in.get());
      case FLOAT -> Double.valueOf(in.getFloat());
      case POINT -> readPoint(in);
      case FORMAT_1_STRING -> Encoder.getString(in);
      case FORMAT_1_LIST -> readFormat1List(in);
      case LOCAL_TIME -> LocalTime.ofNanoOfDay(in.getLong());
      case TIME ->
          LocalTime.ofNanoOfDay(in.getLong()).atOffset(ZoneOffset.ofTotalSeconds(in.getInt()));
      case LOCAL_DATETIME ->
          LocalDate.ofEpochDay(in.getLong()).atTime(LocalTime.ofNanoOfDay(in.getLong()));
      case ZONED_DATETIME ->
          Instant.ofEpochSecond(in.getLong(), in.getInt()).atZone(ZoneId.of(Encoder.getString(in)));
      case DURATION -> new CalendarDuration(in.getLong(), in.getLong(), in.getLong(), in.getInt());
      default -> throw new IllegalStateException("No value has the tag " + tag);
    };
  }

  /** The array whose members have a tag. */
  static Object readArray(int tag, ByteBuffer in) {
    if (tag == BYTE) {
      return remainder(in);
    }
    float[] floats = new float[in.remaining() / Float.BYTES];
    in.asFloatBuffer().get(floats);
    return floats;
  }

  private static byte[] remainder(ByteBuffer in) {
    byte[] bytes = new byte[in.remaining()];
    in.get(bytes);
    return bytes;
  }

  private static Point readPoint(ByteBuffer in) {
    Point.Crs crs = Point.Crs.of(in.getInt());
    return new Point(
        crs, in.getDouble(), in.getDouble(), crs.dimensions() == 2 ? null : in.getDouble());
  }

  private static List<@Nullable Object> readFormat1List(ByteBuffer in) {
    int count = in.getInt();
    List<@Nullable Object> members = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      members.add(read(in.get(), in));
    }
    return Collections.unmodifiableList(members);
  }
}
