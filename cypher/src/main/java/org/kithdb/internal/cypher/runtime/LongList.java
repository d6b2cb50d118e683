package org.kithdb.internal.cypher.runtime;

import static org.kithdb.ReadTx.NONE;

import java.util.Arrays;

/** A growing array of ids, open to the loops that fill and scan it. */
public final class LongList {
  private static final long[] NONE = {};

  public long[] items = NONE;
  public int size;

  public void add(long item) {
    if (size == items.length) {
      reserve(1);
    }
    items[size++] = item;
  }

  public void remove(int from, int to) {
    System.arraycopy(items, to, items, from, size - to);
    size -= to - from;
  }

  public void sortDistinct() {
    Arrays.sort(items, 0, size);
    int count = 0;
    for (int i = 0; i < size; i++) {
      if (count == 0 || items[i] != items[count - 1]) {
        items[count++] = items[i];
      }
    }
    size = count;
  }

  /** Makes room for more items, and returns the array. */
  public long[] reserve(int more) {
    if (size + more > items.length) {
      items = Arrays.copyOf(items, Math.max(size + more, 2 * items.length + 4));
    }
    return items;
  }
}
