package org.kithdb.internal.server.bolt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.kithdb.internal.server.bolt.Marker.BYTES_8;
import static org.kithdb.internal.server.bolt.Marker.FALSE;
import static org.kithdb.internal.server.bolt.Marker.FLOAT;
import static org.kithdb.internal.server.bolt.Marker.INT_8;
import static org.kithdb.internal.server.bolt.Marker.LEAST_TINY_INT;
import static org.kithdb.internal.server.bolt.Marker.LIST_8;
import static org.kithdb.internal.server.bolt.Marker.MAP_8;
import static org.kithdb.internal.server.bolt.Marker.MOST_TINY_SIZE;
import static org.kithdb.internal.server.bolt.Marker.NULL;
import static org.kithdb.internal.server.bolt.Marker.STRING_8;
import static org.kithdb.internal.server.bolt.Marker.TINY_LIST;
import static org.kithdb.internal.server.bolt.Marker.TINY_MAP;
import static org.kithdb.internal.server.bolt.Marker.TINY_STRING;
import static org.kithdb.internal.server.bolt.Marker.TINY_STRUCTURE;
import static org.kithdb.internal.server.bolt.Marker.TRUE;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.neo4j.Status;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.wire.ValueWriter;

/**
 * Reads PackStream. What it builds grows with the bytes that are there, whatever sizes they claim.
 */
final class PackReader {
  private final ByteBuf in;
  private final Version version;
  private int values;

  private PackReader(ByteBuf in, Version version) {
    this.in = in;
    this.version = version;
  }

  /** Reads all the bytes as one message, or throws a {@link CallException}. */
  static Structure message(ByteBuf in, Version version) {
    var reader = new PackReader(in, version);
    int marker = reader.need(1).readUnsignedByte();
    if ((marker & ~MOST_TINY_SIZE) != TINY_STRUCTURE) {
      throw Status.invalid("A message must be a structure.");
    }
    Structure message = reader.structure(marker & MOST_TINY_SIZE, 0);
    if (in.isReadable()) {
      throw Status.invalid("The message goes on after its last field.");
    }
    return message;
  }

  private @Nullable Object value(int depth) {
    if (++values > Limits.MOST_VALUES || depth > ValueWriter.MOST_DEPTH) {
      throw Status.invalid(
          "A message can have %s values, nested %s deep. Send less at once."
              .formatted(Limits.MOST_VALUES, ValueWriter.MOST_DEPTH));
    }
    byte first = need(1).readByte();
    if (first >= LEAST_TINY_INT) {
      return (long) first;
    }
    int marker = Byte.toUnsignedInt(first);
    int tinySize = marker & MOST_TINY_SIZE;
    return switch (marker < NULL ? marker - tinySize : marker) {
      case NULL -> null;
      case FALSE -> false;
      case TRUE -> true;
      case FLOAT -> need(Double.BYTES).readDouble();
      case INT_8 -> (long) need(Byte.BYTES).readByte();
      case INT_8 + 1 -> (long) need(Short.BYTES).readShort();
      case INT_8 + 2 -> (long) need(Integer.BYTES).readInt();
      case INT_8 + 3 -> need(Long.BYTES).readLong();
      case TINY_STRING -> string(tinySize);
      case STRING_8, STRING_8 + 1, STRING_8 + 2 -> string(size(marker - STRING_8));
      case TINY_LIST -> list(tinySize, depth);
      case LIST_8, LIST_8 + 1, LIST_8 + 2 -> list(size(marker - LIST_8), depth);
      case TINY_MAP -> map(tinySize, depth);
      case MAP_8, MAP_8 + 1, MAP_8 + 2 -> map(size(marker - MAP_8), depth);
      case TINY_STRUCTURE -> Structures.toValue(structure(tinySize, depth), version);
      case BYTES_8, BYTES_8 + 1, BYTES_8 + 2 -> bytes(size(marker - BYTES_8));
      default -> throw Status.invalid("No value starts with the byte 0x%02X.".formatted(marker));
    };
  }

  private long size(int width) {
    return switch (width) {
      case 0 -> need(Byte.BYTES).readUnsignedByte();
      case 1 -> need(Short.BYTES).readUnsignedShort();
      default -> need(Integer.BYTES).readUnsignedInt();
    };
  }

  private byte[] bytes(long count) {
    return ByteBufUtil.getBytes(need(count).readSlice((int) count));
  }

  private String string(long bytes) {
    ByteBuf text = need(bytes).readSlice((int) bytes);
    if (!ByteBufUtil.isText(text, UTF_8)) {
      throw Status.invalid("A string is not UTF-8.");
    }
    return text.toString(UTF_8);
  }

  private List<@Nullable Object> list(long size, int depth) {
    List<@Nullable Object> list = new ArrayList<>();
    while (list.size() < size) {
      list.add(value(depth + 1));
    }
    return list;
  }

  private Map<String, @Nullable Object> map(long size, int depth) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (long i = 0; i < size; i++) {
      if (!(value(depth + 1) instanceof String key)) {
        throw Status.invalid("A map's keys must be strings.");
      }
      map.put(key, value(depth + 1));
    }
    return map;
  }

  private Structure structure(int size, int depth) {
    return new Structure(need(1).readUnsignedByte(), list(size, depth));
  }

  private ByteBuf need(long bytes) {
    if (in.readableBytes() < bytes) {
      throw Status.invalid("The message ends inside a value.");
    }
    return in;
  }
}
