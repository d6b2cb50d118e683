package org.kithdb.internal.list;

import java.util.function.IntBinaryOperator;

/**
 * Sorts items by a long key that moves with them, so that only ties look anywhere else. Few are
 * merged, and many go through a radix sort first, which leaves only the ties to merge.
 */
final class KeySorter {
  private static final int RUN = 16;
  private static final int LEAST_FOR_RADIX = 256;
  private static final int DIGIT_BITS = 8;
  private static final int DIGITS = 1 << DIGIT_BITS;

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
    if (count < LEAST_FOR_RADIX) {
      mergeSort(0, count);
      return items;
    }
    radixSort(count);
    for (int from = 0, to = 1; from < count; from = to++) {
      while (to < count && keys[to] == keys[from]) {
        to++;
      }
      mergeSort(from, to);
    }
    return items;
  }

  /** Sorts by the keys' distances from the least, which have no sign and often few digits. */
  private void radixSort(int count) {
    long least = keys[0];
    long greatest = keys[0];
    for (int i = 1; i < count; i++) {
      least = Math.min(least, keys[i]);
      greatest = Math.max(greatest, keys[i]);
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
      distribute(count, least, shift);
    }
  }

  private void distribute(int count, long least, int shift) {
    int[] next = new int[DIGITS + 1];
    for (int i = 0; i < count; i++) {
      next[digit(keys[i] - least, shift) + 1]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) {
      next[digit + 1] += next[digit];
    }
    for (int i = 0; i < count; i++) {
      int at = next[digit(keys[i] - least, shift)]++;
      spareKeys[at] = keys[i];
      spareItems[at] = items[i];
    }
    long[] sortedKeys = spareKeys;
    int[] sortedItems = spareItems;
    spareKeys = keys;
    spareItems = items;
    keys = sortedKeys;
    items = sortedItems;
  }

  private static int digit(long distance, int shift) {
    return (int) (distance >>> shift) & (DIGITS - 1);
  }

  private void mergeSort(int from, int to) {
    if (to - from <= RUN) {
      insertionSort(from, to);
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(from, middle);
    mergeSort(middle, to);
    if (isBefore(keys[middle], items[middle], middle - 1)) {
      merge(from, middle, to);
      System.arraycopy(spareKeys, from, keys, from, to - from);
      System.arraycopy(spareItems, from, items, from, to - from);
    }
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
