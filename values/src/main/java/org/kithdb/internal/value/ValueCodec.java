package org.kithdb.internal.value;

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
import org.kithdb.schema.Type;

/**
 * A value of any type as bytes: a tag, then the value.
 *
 * <pre>
 * 0 null      3 int, 4 bytes       6 date, 4            8 string: length, 4, then UTF-8
 * 1 false     4 long, 8            7 datetime, 8        9 list: count, 4, then the values
 * 2 true      5 double, 8
 *
 * 10 local time: nanoseconds of the day, 8     13 zoned datetime: epoch seconds, 8; nanos, 4; zone
 * 11 time: those; offset in seconds, 4         14 duration: months, days, seconds, 8 each; nanos, 4
 * 12 local datetime: epoch day, 8; local time
 * </pre>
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
  private static final int STRING = 8;
  private static final int LIST = 9;
  private static final int LOCAL_TIME = 10;
  private static final int TIME = 11;
  private static final int LOCAL_DATETIME = 12;
  private static final int ZONED_DATETIME = 13;
  private static final int DURATION = 14;

  private ValueCodec() {}

  public static byte[] encode(Object value) {
    var out = new Encoder();
    write(out, value, 0);
    return out.toByteArray();
  }

  public static @Nullable Object decode(byte[] bytes) {
    return read(Encoder.decode(bytes));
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
      case DOUBLE -> out.putByte(DOUBLE).putLong(number(Type.DOUBLE, value));
      case STRING -> out.putByte(STRING).putBytes(Values.utf8((String) value));
      case LIST -> writeList(out, (List<?>) value, depth);
      case DATE -> out.putByte(DATE).putInt((int) number(Type.DATE, value));
      case INSTANT -> out.putByte(DATETIME).putLong(number(Type.DATETIME, value));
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
    out.putByte(LIST).putInt(list.size());
    for (Object member : list) {
      write(out, member, depth + 1);
    }
  }

  private static long number(Type type, Object value) {
    return Values.toNumber(type, value)
        .orElseThrow(() -> new SchemaException(value + " is out of range for a " + type + "."));
  }

  private static @Nullable Object read(ByteBuffer in) {
    int tag = in.get();
    return switch (tag) {
      case NULL -> null;
      case FALSE, TRUE -> Boolean.valueOf(tag == TRUE);
      case INT -> Values.fromNumber(Type.INT, in.getInt());
      case LONG -> Values.fromNumber(Type.LONG, in.getLong());
      case DOUBLE -> Values.fromNumber(Type.DOUBLE, in.getLong());
      case DATE -> Values.fromNumber(Type.DATE, in.getInt());
      case DATETIME -> Values.fromNumber(Type.DATETIME, in.getLong());
      case STRING -> Encoder.getString(in);
      case LIST -> readList(in);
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

  private static List<@Nullable Object> readList(ByteBuffer in) {
    int count = in.getInt();
    List<@Nullable Object> members = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      members.add(read(in));
    }
    return Collections.unmodifiableList(members);
  }
}
