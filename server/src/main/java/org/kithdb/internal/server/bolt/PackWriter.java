package org.kithdb.internal.server.bolt;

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
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;

/** Writes PackStream, each value in its shortest form. */
final class PackWriter {
  /** A plan takes two levels for each of its operators. */
  private static final int MOST_DEPTH = 512;

  private static final UUID NO_GRAPH = new UUID(0, 0);

  private final UUID graph;
  private final Version version;

  private PackWriter(UUID graph, Version version) {
    this.version = version;
    this.graph = graph;
  }

  /** For a message that has no nodes, edges or times, and so is the same in all versions. */
  static ByteBuf write(ByteBuf out, Structure message) {
    return write(out, message, NO_GRAPH, Version.NEWEST);
  }

  static ByteBuf write(ByteBuf out, Structure message, UUID graph, Version version) {
    new PackWriter(graph, version).value(out, message, 0);
    return out;
  }

  private void value(ByteBuf out, @Nullable Object value, int depth) {
    if (depth > MOST_DEPTH) {
      throw new LimitException("A result or a plan can be nested at most " + MOST_DEPTH + " deep.");
    }
    switch (value) {
      case null -> out.writeByte(NULL);
      case Long number -> integer(out, number);
      case String text -> string(out, text);
      case Boolean flag -> out.writeByte(flag ? TRUE : FALSE);
      case Double number -> out.writeByte(FLOAT).writeDouble(number);
      case byte[] bytes -> {
        size(out, BYTES_8, bytes.length);
        out.writeBytes(bytes);
      }
      case List<?> list -> {
        size(out, TINY_LIST, LIST_8, list.size());
        list.forEach(member -> value(out, member, depth + 1));
      }
      case Map<?, ?> map -> {
        size(out, TINY_MAP, MAP_8, map.size());
        map.forEach(
            (key, member) -> {
              string(out, (String) key);
              value(out, member, depth + 1);
            });
      }
      case Structure structure -> {
        out.writeByte(TINY_STRUCTURE | structure.fields().size()).writeByte(structure.tag());
        structure.fields().forEach(field -> value(out, field, depth + 1));
      }
      default -> value(out, Structures.of(value, graph, version), depth);
    }
  }

  private static void integer(ByteBuf out, long number) {
    if (number >= LEAST_TINY_INT && number <= Byte.MAX_VALUE) {
      out.writeByte((int) number);
    } else if (number == (byte) number) {
      out.writeByte(INT_8).writeByte((int) number);
    } else if (number == (short) number) {
      out.writeByte(INT_8 + 1).writeShort((int) number);
    } else if (number == (int) number) {
      out.writeByte(INT_8 + 2).writeInt((int) number);
    } else {
      out.writeByte(INT_8 + 3).writeLong(number);
    }
  }

  private static void string(ByteBuf out, String text) {
    int bytes = ByteBufUtil.utf8Bytes(text);
    size(out, TINY_STRING, STRING_8, bytes);
    ByteBufUtil.reserveAndWriteUtf8(out, text, bytes);
  }

  private static void size(ByteBuf out, int tinyMarker, int marker8, int size) {
    if (size <= MOST_TINY_SIZE) {
      out.writeByte(tinyMarker | size);
    } else {
      size(out, marker8, size);
    }
  }

  private static void size(ByteBuf out, int marker8, int size) {
    if (size <= 0xFF) {
      out.writeByte(marker8).writeByte(size);
    } else if (size <= 0xFFFF) {
      out.writeByte(marker8 + 1).writeShort(size);
    } else {
      out.writeByte(marker8 + 2).writeInt(size);
    }
  }
}
