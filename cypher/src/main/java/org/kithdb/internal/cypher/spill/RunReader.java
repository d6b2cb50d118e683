package org.kithdb.internal.cypher.spill;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.graph.Trail;
import org.kithdb.internal.cypher.graph.UnreadEdges;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.SizedList;
import org.kithdb.internal.cypher.runtime.SpillFile;
import org.kithdb.internal.cypher.value.Range;
import org.kithdb.internal.value.QueryValues;
import org.kithdb.internal.value.ValueCodec;

/** Reads back what a {@link RunWriter} wrote. */
final class RunReader {
  /** Holds the latest row. */
  final SavedRow row;

  private final SpillFile file;
  private final Run run;
  private final SharedValues shared;
  private final Budget budget;
  private final byte[] buffer;
  private int position;
  private int filled;
  private long offset;
  private long rows;

  RunReader(SpillFile file, Run run, SavedRow row, SharedValues shared, Budget budget) {
    this.file = file;
    this.run = run;
    this.row = row;
    this.shared = shared;
    this.budget = budget;
    buffer = new byte[Run.bufferBytes(budget)];
    offset = run.start();
  }

  boolean next() {
    if (rows == run.rows()) {
      return false;
    }
    rows++;
    for (int i = 0; i < row.longs.length; i++) {
      row.longs[i] = getSigned();
    }
    for (int i = 0; i < row.values.length; i++) {
      row.values[i] = getValue();
    }
    return true;
  }

  private @Nullable Object getValue() {
    budget.tick();
    return switch (Tag.of(getByte())) {
      case NULL -> null;
      case INTEGER -> Long.valueOf(getSigned());
      case FLOAT -> Double.valueOf(Double.longBitsToDouble(Long.reverseBytes(getSigned())));
      case TEXT -> getText(getInt());
      case NODE -> new NodeRef(getSigned());
      case EDGE -> new EdgeRef(getSigned());
      case PATH -> getPath(getInt());
      case TRAIL -> getTrail(getInt());
      case UNREAD_EDGES -> new UnreadEdges(getInt());
      case RANGE -> Range.of(getSigned(), getSigned(), getSigned());
      case LIST -> getList(getInt());
      case MAP -> getMap(getInt());
      case STORABLE -> getStorable(getInt());
      case PINNED -> shared.pinned(getInt());
    };
  }

  private String getText(int length) {
    char[] units = new char[length];
    for (int i = 0; i < length; i++) {
      units[i] = (char) getUnsigned();
    }
    var text = new String(units);
    budget.tickFor(text);
    return text;
  }

  private PathRef getPath(int length) {
    List<NodeRef> nodes = new ArrayList<>(length + 1);
    List<EdgeRef> edges = new ArrayList<>(length);
    nodes.add(new NodeRef(getSigned()));
    for (int i = 0; i < length; i++) {
      edges.add(new EdgeRef(getSigned()));
      nodes.add(new NodeRef(getSigned()));
    }
    return new PathRef(nodes, edges);
  }

  private Trail.Edges getTrail(int length) {
    Trail trail = Trail.at(getSigned());
    for (int i = 0; i < length; i++) {
      trail = trail.extend(getSigned(), getSigned());
    }
    return trail.edges(true);
  }

  private List<@Nullable Object> getList(int size) {
    var list = new SizedList(size);
    for (int i = 0; i < size; i++) {
      list.append(getValue(), budget);
    }
    return list;
  }

  private Map<Object, @Nullable Object> getMap(int size) {
    Map<Object, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(size);
    for (int i = 0; i < size; i++) {
      map.put(requireNonNull(getValue()), getValue());
    }
    return map;
  }

  private @Nullable Object getStorable(int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = getByte();
    }
    return QueryValues.fromStored(ValueCodec.decode(bytes));
  }

  private int getInt() {
    return (int) getSigned();
  }

  private long getSigned() {
    long zigzag = getUnsigned();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  private long getUnsigned() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = getByte();
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }

  private byte getByte() {
    if (position == filled) {
      refill();
    }
    return buffer[position++];
  }

  private void refill() {
    assert offset < run.end() : run;
    filled = (int) Math.min(buffer.length, run.end() - offset);
    file.read(offset, buffer, filled);
    offset += filled;
    position = 0;
  }
}
