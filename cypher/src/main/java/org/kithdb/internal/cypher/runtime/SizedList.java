package org.kithdb.internal.cypher.runtime;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A list that knows its weight and depth, so that putting it inside another value costs no walk.
 */
public final class SizedList extends AbstractList<@Nullable Object> implements RandomAccess {
  private static final int REFERENCE_BYTES = 8;

  private @Nullable Object[] items;
  private int size;
  private long itemBytes;
  private int depth = 1;

  public SizedList(int capacity) {
    items = new Object[capacity];
  }

  /**
   * Adds an item, and returns the bytes for the caller to hold. Only a list's maker may call it.
   */
  public long append(@Nullable Object item, Budget budget) {
    long bytes = REFERENCE_BYTES + budget.sizeOfItem(item);
    depth = Math.max(depth, 1 + depthOf(item));
    if (size == items.length) {
      items = Arrays.copyOf(items, size + size / 2 + 4);
    }
    items[size++] = item;
    itemBytes += bytes;
    return bytes;
  }

  /** Adds another list's items, which weigh its {@link #itemBytes}. */
  public void appendAll(SizedList other) {
    if (size + other.size > items.length) {
      items = Arrays.copyOf(items, size + other.size);
    }
    System.arraycopy(other.items, 0, items, size, other.size);
    size += other.size;
    itemBytes += other.itemBytes;
    depth = Math.max(depth, other.depth);
  }

  /** What the items weigh. */
  public long itemBytes() {
    return itemBytes;
  }

  int depth() {
    return depth;
  }

  private static int depthOf(@Nullable Object value) {
    if (value == null
        || value instanceof Long
        || value instanceof String
        || value instanceof Record) {
      return 0;
    }
    return switch (value) {
      case SizedList list -> list.depth;
      case List<?> list -> depthAround(list);
      case Map<?, ?> map -> depthAround(map.values());
      default -> 0;
    };
  }

  private static int depthAround(Collection<?> items) {
    int deepest = 0;
    for (Object item : items) {
      deepest = Math.max(deepest, depthOf(item));
    }
    return 1 + deepest;
  }

  @Override
  public @Nullable Object get(int index) {
    return items[Objects.checkIndex(index, size)];
  }

  @Override
  public int size() {
    return size;
  }
}
