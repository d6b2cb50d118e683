package org.kithdb.internal.list;

import java.util.function.IntBinaryOperator;

/** Merge-sorts items by a long key that moves with them, so that only ties look anywhere else. */
final class KeySorter {
  private static final int RUN = 16;

  private final IntBinaryOperator tieBreak;
  private long[] keys = {};
  private int[] items = {};
  private long[] spareKeys = {};
  private int[] spareItems = {};

  KeySorter(IntBinaryOperator tieBreak) {
    this.tieBreak = tieBreak;
  }

  /** Prepares for {@code count} items, forgetting the earlier ones. */
  void makeRoom(int count) {
    if (count > keys.length) {
      keys = new long[count];
      items = new int[count];
      spareKeys = new long[count];
      spareItems = new int[count];
    }
  }

  void set(int i, long key, int item) {
    keys[i] = key;
    items[i] = item;
  }

  /** Sorts the first {@code count} items, and returns the array that holds them. */
  int[] sort(int count) {
    int sorted = 1;
    while (sorted < count && !isBefore(keys[sorted], items[sorted], sorted - 1)) {
      sorted++;
    }
    if (sorted >= count) {
      return items;
    }
    for (int from = 0; from < count; from += RUN) {
      insertionSort(from, Math.min(from + RUN, count));
    }
    for (long run = RUN; run < count; run *= 2) {
      for (long from = 0; from < count; from += 2 * run) {
        merge((int) from, (int) Math.min(from + run, count), (int) Math.min(from + 2 * run, count));
      }
      long[] mergedKeys = spareKeys;
      int[] mergedItems = spareItems;
      spareKeys = keys;
      spareItems = items;
      keys = mergedKeys;
      items = mergedItems;
    }
    return items;
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      int item = items[i];
      int at = i;
      for (; at > from && isBefore(key, item, at - 1); at--) {
        set(at, keys[at - 1], items[at - 1]);
      }
      set(at, key, item);
    }
  }

  private void merge(int from, int middle, int to) {
    int left = from;
    int right = middle;
    for (int out = from; out < to; out++) {
      boolean takeRight =
          left == middle || (right < to && isBefore(keys[right], items[right], left));
      int taken = takeRight ? right++ : left++;
      spareKeys[out] = keys[taken];
      spareItems[out] = items[taken];
    }
  }

  private boolean isBefore(long key, int item, int at) {
    return key < keys[at] || (key == keys[at] && tieBreak.applyAsInt(item, items[at]) < 0);
  }
}
