package org.kithdb.internal.cypher.runtime;

import java.util.Arrays;

/** A growing array of ids, open to the loops that fill and scan it. */
public final class LongList {
  public long[] items = new long[16];
  public int size;

  public void add(long item) {
    if (size == items.length) {
      reserve(1);
    }
    items[size++] = item;
  }

  /** Makes room for more items, and returns the array. */
  public long[] reserve(int more) {
    if (size + more > items.length) {
      items = Arrays.copyOf(items, Math.max(size + more, 2 * items.length));
    }
    return items;
  }
}
