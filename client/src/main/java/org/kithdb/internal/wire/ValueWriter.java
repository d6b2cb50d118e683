package org.kithdb.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.value.JavaValues;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.internal.value.Values;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

/**
 * Writes the parts of a frame's body. A count is a varint, seven bits to a byte and the lowest
 * first. A signed number is zigzag-coded into one. A string is a count and that many bytes of
 * UTF-8. A value is one of the tags here, and what the tag calls for.
 */
public final class ValueWriter {
  /** How deep lists and maps can be nested. */
  public static final int MOST_DEPTH = 64;

  /** The bit of each byte that says that a varint goes on. */
  static final long CONTINUES = 0x8080_8080_8080_8080L;

  static final byte NULL = 0;
  static final byte FALSE = 1;
  static final byte TRUE = 2;
  static final byte INT = 3;
  static final byte LONG = 4;
  static final byte DOUBLE = 5;
  static final byte STRING = 6;
  static final byte DATE = 7;
  static final byte INSTANT = 8;
  static final byte LIST = 9;
  static final byte MAP = 10;
  static final byte LOCAL_TIME = 11;
  static final byte TIME = 12;
  static final byte LOCAL_DATETIME = 13;
  static final byte ZONED_DATETIME = 14;
  static final byte DURATION = 15;
  static final byte POINT = 16;
  static final byte BYTES = 17;
  static final byte VECTOR = 18;

  private ValueWriter() {}

  /** Writes a number that is not negative. */
  public static void count(ByteBuf out, long count) {
    long rest = count;
    if (count >>> 7 != 0 && count >>> 56 == 0 && out.writableBytes() >= Long.BYTES) {
      // Ids and times take seven or eight bytes, which one store writes far sooner.
      int more = (Long.SIZE - 1 - Long.numberOfLeadingZeros(count)) / 7;
      long word = Long.expand(count, ~CONTINUES) | (CONTINUES & ((1L << (Byte.SIZE * more)) - 1));
      out.setLongLE(out.writerIndex(), word).writerIndex(out.writerIndex() + more + 1);
      return;
    }
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      out.writeByte((int) rest | 0x80);
    }
    out.writeByte((int) rest);
  }

  /** Writes text with no tag. */
  public static void string(ByteBuf out, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    count(out, bytes.length);
    out.writeBytes(bytes);
  }

  /** Writes a count, and then each name and its value. */
  public static void named(ByteBuf out, Map<?, ?> values) {
    named(out, values, 0);
  }

  /** Writes a record's components, as {@link #named(ByteBuf, Map)} does. */
  public static void named(ByteBuf out, Record record) {
    named(out, record, 0);
  }

  /** Writes the count and names of the columns, the count of rows, and every value. */
  public static void rows(ByteBuf out, Rows rows) {
    count(out, rows.columns().size());
    rows.columns().forEach(column -> string(out, column));
    // A row without columns takes no bytes, so its count could not be checked.
    count(out, rows.columns().isEmpty() ? 0 : rows.rows().size());
    for (List<@Nullable Object> row : rows.rows()) {
      for (int i = 0; i < row.size(); i++) {
        value(out, row.get(i), 0);
      }
    }
  }

  private static void value(ByteBuf out, @Nullable Object value, int depth) {
    if (depth > MOST_DEPTH) {
      throw new BindingException("Values can be nested at most " + MOST_DEPTH + " deep.");
    }
    if (value == null) {
      out.writeByte(NULL);
      return;
    }
    switch (ValueKind.of(value)) {
      case LONG -> signed(out.writeByte(LONG), (Long) value);
      case STRING -> string(out.writeByte(STRING), wellFormed((String) value));
      case INT -> signed(out.writeByte(INT), (Integer) value);
      case BOOLEAN -> out.writeByte((Boolean) value ? TRUE : FALSE);
      case DOUBLE -> out.writeByte(DOUBLE).writeDouble((Double) value);
      case LIST -> list(out, (List<?>) value, depth);
      case DATE -> signed(out.writeByte(DATE), ((LocalDate) value).toEpochDay());
      case INSTANT -> {
        var time = (Instant) value;
        signed(out.writeByte(INSTANT), time.getEpochSecond());
        count(out, time.getNano());
      }
      case LOCAL_TIME -> string(out.writeByte(LOCAL_TIME), value.toString());
      case TIME -> string(out.writeByte(TIME), value.toString());
      case LOCAL_DATETIME -> string(out.writeByte(LOCAL_DATETIME), value.toString());
      case ZONED_DATETIME -> string(out.writeByte(ZONED_DATETIME), value.toString());
      case DURATION -> {
        var span = (CalendarDuration) value;
        signed(out.writeByte(DURATION), span.months());
        signed(out, span.days());
        signed(out, span.seconds());
        count(out, span.nanos());
      }
      case POINT -> point(out, (Point) value);
      case BYTES -> {
        var bytes = (byte[]) value;
        count(out.writeByte(BYTES), bytes.length);
        out.writeBytes(bytes);
      }
      case VECTOR -> {
        var floats = (float[]) value;
        count(out.writeByte(VECTOR), floats.length);
        for (float member : floats) {
          out.writeFloat(member);
        }
      }
      case null -> unstorable(out, value, depth);
    }
  }

  private static void point(ByteBuf out, Point point) {
    count(out.writeByte(POINT), point.crs().srid());
    out.writeDouble(point.x()).writeDouble(point.y());
    if (point.z() != null) {
      out.writeDouble(point.z());
    }
  }

  private static void list(ByteBuf out, Collection<?> members, int depth) {
    count(out.writeByte(LIST), members.size());
    members.forEach(member -> value(out, member, depth + 1));
  }

  /** What a procedure can take or give, though no property can hold it. */
  private static void unstorable(ByteBuf out, Object value, int depth) {
    switch (value) {
      case Float _, UUID _, OffsetDateTime _ -> value(out, JavaValues.toStored(value), depth);
      case Duration span -> value(out, CalendarDuration.of(span), depth);
      case Period span -> value(out, CalendarDuration.of(span), depth);
      case Collection<?> members -> list(out, members, depth);
      case Map<?, ?> map -> named(out.writeByte(MAP), map, depth + 1);
      case TemporalAmount time -> string(out.writeByte(STRING), time.toString());
      case Record record -> named(out.writeByte(MAP), record, depth + 1);
      case Enum<?> choice -> string(out.writeByte(STRING), choice.name());
      case TemporalAccessor time -> string(out.writeByte(STRING), time.toString());

      default -> throw new BindingException("A " + value.getClass().getName() + " cannot be sent.");
    }
  }

  private static void named(ByteBuf out, Map<?, ?> values, int depth) {
    count(out, values.size());
    values.forEach(
        (name, value) -> {
          string(out, wellFormed(String.valueOf(name)));
          value(out, value, depth);
        });
  }

  private static void named(ByteBuf out, Record record, int depth) {
    RecordShape<?> shape = RecordShape.of(record.getClass());
    List<@Nullable Object> values = shape.values(record);
    count(out, values.size());
    for (int i = 0; i < values.size(); i++) {
      string(out, shape.names().get(i));
      value(out, values.get(i), depth);
    }
  }

  /** Refuses half a surrogate pair, which would arrive as a question mark. */
  private static String wellFormed(String text) {
    if (!Values.isWellFormed(text)) {
      throw new BindingException(
          "A string with half of a surrogate pair cannot be sent. Cut strings between characters.");
    }
    return text;
  }

  private static void signed(ByteBuf out, long number) {
    count(out, (number << 1) ^ (number >> 63));
  }
}
