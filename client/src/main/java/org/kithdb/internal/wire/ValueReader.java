package org.kithdb.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.CorruptedFrameException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.Rows;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

/**
 * Reads what {@link ValueWriter} wrote, from a stranger: it allocates only in proportion to the
 * bytes that it has read, and throws {@link CorruptedFrameException} for any that are malformed.
 */
public final class ValueReader {

  private final ByteBuf in;

  private long valuesLeft;

  /** Reads a frame's body. */
  public ValueReader(ByteBuf in) {
    this(in, Long.MAX_VALUE);
  }

  /** Reads a body of at most so many values, as each can take far more memory than bytes. */
  public ValueReader(ByteBuf in, long mostValues) {
    this.in = in;
    valuesLeft = mostValues;
  }

  /** Reads a varint. */
  public long number() {
    long word = in.isReadable(Long.BYTES) ? in.getLongLE(in.readerIndex()) : ValueWriter.CONTINUES;
    long ends = ~word & ValueWriter.CONTINUES;
    if (ends != 0) {
      in.skipBytes(Long.numberOfTrailingZeros(ends) / Byte.SIZE + 1);
      return Long.compress(word & (ends ^ (ends - 1)), ~ValueWriter.CONTINUES);
    }
    long number = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte part = require(1).readByte();
      number |= (part & 0x7FL) << shift;
      if (part >= 0 && (shift < Long.SIZE - 1 || part <= 1)) {
        return number;
      }
    }
    throw malformed("a number has more than 64 bits");
  }

  /** Reads text that has no tag. */
  public String string() {
    int length = count();
    String text = in.toString(in.readerIndex(), length, UTF_8);
    if (text.indexOf('\ufffd') >= 0 && !ByteBufUtil.isText(in, in.readerIndex(), length, UTF_8)) {
      throw malformed("a string is not UTF-8");
    }
    in.skipBytes(length);
    return text;
  }

  /** Reads named values. */
  public Map<String, @Nullable Object> named() {
    return named(0);
  }

  /** Reads a result. */
  public Rows rows() {
    String[] columns = new String[count()];
    Arrays.setAll(columns, _ -> string());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      @Nullable Object[] row = new Object[columns.length];
      for (int i = 0; i < row.length; i++) {
        row[i] = value(0);
      }
      rows.add(Arrays.asList(row));
    }
    return new Rows(List.of(columns), rows);
  }

  /** Refuses a body that goes on. */
  public void requireEnd() {
    if (in.isReadable()) {
      throw malformed("it goes on after its last value");
    }
  }

  private @Nullable Object value(int depth) {
    if (depth > ValueWriter.MOST_DEPTH) {
      throw malformed("its values are nested more than " + ValueWriter.MOST_DEPTH + " deep");
    }
    if (--valuesLeft < 0) {
      throw new CorruptedFrameException("The request has too many values. Send fewer at once.");
    }
    byte tag = require(1).readByte();
    try {
      return switch (tag) {
        case ValueWriter.NULL -> null;
        case ValueWriter.FALSE -> false;
        case ValueWriter.TRUE -> true;
        case ValueWriter.INT -> Integer.valueOf(Math.toIntExact(signed()));
        case ValueWriter.LONG -> Long.valueOf(signed());
        case ValueWriter.DOUBLE -> Double.valueOf(require(Double.BYTES).readDouble());
        case ValueWriter.STRING -> string();
        case ValueWriter.DATE -> LocalDate.ofEpochDay(signed());
        case ValueWriter.INSTANT ->
            Instant.ofEpochSecond(signed(), ChronoField.NANO_OF_SECOND.checkValidValue(number()));
        case ValueWriter.LOCAL_TIME -> LocalTime.parse(string());
        case ValueWriter.TIME -> OffsetTime.parse(string());
        case ValueWriter.LOCAL_DATETIME -> LocalDateTime.parse(string());
        case ValueWriter.ZONED_DATETIME -> ZonedDateTime.parse(string());
        case ValueWriter.DURATION ->
            new CalendarDuration(signed(), signed(), signed(), Math.toIntExact(number()));
        case ValueWriter.POINT -> point();
        case ValueWriter.BYTES -> ByteBufUtil.getBytes(in.readSlice(count()));
        case ValueWriter.VECTOR -> vector();
        case ValueWriter.LIST -> list(depth + 1);
        case ValueWriter.MAP -> named(depth + 1);
        default -> throw malformed("no value has the tag " + tag);
      };
    } catch (ArithmeticException | DateTimeException | IllegalArgumentException _) {
      throw malformed("a value is out of its type's range");
    }
  }

  private Point point() {
    Point.Crs crs = Point.Crs.of(number());
    require((long) Double.BYTES * crs.dimensions());
    return new Point(
        crs, in.readDouble(), in.readDouble(), crs.dimensions() == 2 ? null : in.readDouble());
  }

  private float[] vector() {
    int count = count();
    require((long) Float.BYTES * count);
    float[] floats = new float[count];
    for (int i = 0; i < count; i++) {
      floats[i] = in.readFloat();
    }
    return floats;
  }

  private List<@Nullable Object> list(int depth) {
    List<@Nullable Object> members = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      members.add(value(depth));
    }
    return members;
  }

  private Map<String, @Nullable Object> named(int depth) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (int read = 1, count = count(); read <= count; read++) {
      members.put(string(), value(depth));
      if (members.size() < read) {
        throw malformed("a name is given twice");
      }
    }
    return members;
  }

  private long signed() {
    long zigzag = number();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** Whatever is counted takes a byte at least. */
  private int count() {
    long count = number();
    require(count);
    return (int) count;
  }

  private ByteBuf require(long bytes) {
    if (bytes < 0 || bytes > in.readableBytes()) {
      throw malformed("it ends inside a value");
    }
    return in;
  }

  private static CorruptedFrameException malformed(String why) {
    return new CorruptedFrameException("A frame is malformed: " + why + ".");
  }
}
