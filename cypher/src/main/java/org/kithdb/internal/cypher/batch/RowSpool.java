package org.kithdb.internal.cypher.batch;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.SpillFile;
import org.kithdb.internal.value.ValueCodec;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;

/**
 * Rows of a result in a temporary file, which outlives the transaction that made them. Of a node or
 * an edge it keeps only the id.
 */
public final class RowSpool implements AutoCloseable {
  private static final int BLOCK_BYTES = 1 << 16;
  private static final byte NULL = 0, STORABLE = 1, LIST = 2, MAP = 3, NODE = 4, EDGE = 5, PATH = 6;

  private final SpillFile file;
  private final IntArrayList blockLengths = new IntArrayList();
  private final ExpandableArrayBuffer block = new ExpandableArrayBuffer();
  private int length;

  /** The file has the limits of a statement with so much memory. */
  public RowSpool(ReadTx tx, long memoryLimit) {
    file = SpillFile.create(new Budget(tx, memoryLimit));
  }

  public void add(List<? extends @Nullable Object> row) {
    putList(row);
    if (length >= BLOCK_BYTES) {
      flush();
    }
  }

  /** Reads all the rows. None may be added after it. */
  public Iterator<List<@Nullable Object>> rows() {
    flush();
    return new Iterator<>() {
      private ByteBuffer in = ByteBuffer.allocate(0);
      private int blocks;
      private long offset;

      @Override
      public boolean hasNext() {
        return in.hasRemaining() || blocks < blockLengths.size();
      }

      @Override
      public List<@Nullable Object> next() {
        if (!in.hasRemaining()) {
          in = ByteBuffer.allocate(blockLengths.getInt(blocks++)).order(ByteOrder.nativeOrder());
          file.read(offset, in.array(), in.capacity());
          offset += in.capacity();
        }
        return getList(in);
      }
    };
  }

  private void flush() {
    if (length > 0) {
      file.append(block.byteArray(), length);
      blockLengths.addInt(length);
      length = 0;
    }
  }

  private void put(@Nullable Object value) {
    switch (value) {
      case null -> putTag(NULL);
      case NodeValue node -> putTag(NODE).putLong(node.id());
      case EdgeValue edge -> putTag(EDGE).putLong(edge.id());
      case PathValue path -> putTag(PATH).putList(path.nodes()).putList(path.edges());
      case List<?> list -> putTag(LIST).putList(list);
      case Map<?, ?> map ->
          putTag(MAP).putList(new ArrayList<>(map.keySet())).putList(new ArrayList<>(map.values()));
      default -> {
        byte[] bytes = ValueCodec.encode(value);
        putTag(STORABLE).putInt(bytes.length);
        block.putBytes(length, bytes);
        length += bytes.length;
      }
    }
  }

  private RowSpool putList(List<? extends @Nullable Object> items) {
    putInt(items.size());
    items.forEach(this::put);
    return this;
  }

  private RowSpool putTag(byte tag) {
    block.putByte(length++, tag);
    return this;
  }

  private void putInt(int number) {
    block.putInt(length, number);
    length += Integer.BYTES;
  }

  private void putLong(long number) {
    block.putLong(length, number);
    length += Long.BYTES;
  }

  private static @Nullable Object get(ByteBuffer in) {
    return switch (in.get()) {
      case NULL -> null;
      case NODE -> new NodeValue(in.getLong(), List.of(), Map.of());
      case EDGE -> new EdgeValue(in.getLong(), "", 0, 0, Map.of());
      case PATH ->
          new PathValue(
              getList(in).stream().map(NodeValue.class::cast).toList(),
              getList(in).stream().map(EdgeValue.class::cast).toList());
      case LIST -> getList(in);
      case MAP -> {
        List<@Nullable Object> keys = getList(in);
        Iterator<@Nullable Object> values = getList(in).iterator();
        Map<Object, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(keys.size());
        keys.forEach(key -> map.put(requireNonNull(key), values.next()));
        yield map;
      }
      default -> {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        yield ValueCodec.decode(bytes);
      }
    };
  }

  private static List<@Nullable Object> getList(ByteBuffer in) {
    int size = in.getInt();
    List<@Nullable Object> items = new ArrayList<>(size);
    while (items.size() < size) {
      items.add(get(in));
    }
    return items;
  }

  @Override
  public void close() {
    file.close();
  }
}
