package org.kithdb.internal.cypher.spill;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.graph.Trail;
import org.kithdb.internal.cypher.graph.UnreadEdges;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.SpillFile;
import org.kithdb.internal.cypher.value.Range;
import org.kithdb.internal.value.ByteList;
import org.kithdb.internal.value.FloatList;
import org.kithdb.internal.value.ValueCodec;

/** Appends one run to a file. A row is its longs, and then its values, each after a {@link Tag}. */
final class RunWriter {
  private static final int LONGEST_NUMBER = 10;

  private final SpillFile file;
  private final SharedValues shared;
  private final Budget budget;
  private final long start;
  private final byte[] buffer;
  private int position;
  private long rows;

  RunWriter(SpillFile file, SharedValues shared, Budget budget) {
    this.file = file;
    this.shared = shared;
    this.budget = budget;
    start = file.size();
    buffer = new byte[Run.bufferBytes(budget)];
  }

  void write(SavedRow row) {
    for (long number : row.longs) {
      putSigned(number);
    }
    for (Object value : row.values) {
      int pin = shared.numberOf(value);
      if (pin == SharedValues.NOT_PINNED) {
        putValue(value);
      } else {
        put(Tag.PINNED, pin);
      }
    }
    rows++;
  }

  Run finish(long widestRow) {
    flush();
    return new Run(start, file.size(), rows, widestRow);
  }

  private void putValue(@Nullable Object value) {
    budget.tick();
    if (value instanceof Long number) {
      put(Tag.INTEGER, number);
      return;
    }
    switch (value) {
      case null -> putUnsigned(Tag.NULL.code());
      case String text -> putText(text);
      // Reversed, since it is the low bytes of a round number that are zero.
      case Double number -> put(Tag.FLOAT, Long.reverseBytes(Double.doubleToRawLongBits(number)));
      case NodeRef node -> put(Tag.NODE, node.id());
      case EdgeRef edge -> put(Tag.EDGE, edge.id());
      case PathRef path -> {
        List<NodeRef> nodes = path.nodes();
        putChain(Tag.PATH, nodes.getFirst(), path.edges(), nodes.subList(1, nodes.size()));
      }
      case Trail.Edges trail -> putChain(Tag.TRAIL, trail.start(), trail, trail.ends());
      case UnreadEdges edges -> put(Tag.UNREAD_EDGES, edges.size());
      case Range range when range.size() > 2 -> {
        put(Tag.RANGE, range.getFirst());
        putSigned(range.getLast());
        putSigned(range.get(1) - range.getFirst());
      }
      case ByteList _, FloatList _ -> putStorable(value);
      case List<?> list -> {
        put(Tag.LIST, list.size());
        list.forEach(this::putValue);
      }
      case Map<?, ?> map -> {
        put(Tag.MAP, map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          putValue(entry.getKey());
          putValue(entry.getValue());
        }
      }
      default -> putStorable(value);
    }
  }

  private void putText(String text) {
    budget.tickFor(text);
    put(Tag.TEXT, text.length());
    for (int i = 0; i < text.length(); i++) {
      putUnsigned(text.charAt(i));
    }
  }

  private void putChain(Tag tag, NodeRef first, List<EdgeRef> edges, List<NodeRef> ends) {
    put(tag, edges.size());
    putSigned(first.id());
    for (int i = 0; i < edges.size(); i++) {
      budget.tick();
      putSigned(edges.get(i).id());
      putSigned(ends.get(i).id());
    }
  }

  private void putStorable(Object value) {
    byte[] bytes = ValueCodec.encode(value);
    put(Tag.STORABLE, bytes.length);
    for (byte each : bytes) {
      if (position == buffer.length) {
        flush();
      }
      buffer[position++] = each;
    }
  }

  private void put(Tag tag, long number) {
    putUnsigned(tag.code());
    putSigned(number);
  }

  /** Zigzag, so that a small negative number is short too. */
  private void putSigned(long number) {
    putUnsigned(number << 1 ^ number >> 63);
  }

  /** Seven bits to a byte, lowest first. The high bit says that more follow. */
  private void putUnsigned(long number) {
    if (position > buffer.length - LONGEST_NUMBER) {
      flush();
    }
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      buffer[position++] = (byte) (rest | 0x80);
    }
    buffer[position++] = (byte) rest;
  }

  private void flush() {
    file.append(buffer, position);
    position = 0;
  }
}
