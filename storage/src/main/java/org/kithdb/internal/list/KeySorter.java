package org.kithdb.internal.list;

import java.util.function.IntBinaryOperator;
import org.kithdb.internal.heap.IntArray;
import org.kithdb.internal.heap.LongArray;
import org.kithdb.internal.heap.WorkingMemory;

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
  private final WorkingMemory memory;
  private LongArray keys;
  private IntArray items;
  private LongArray spareKeys;
  private IntArray spareItems;

  KeySorter(WorkingMemory memory, IntBinaryOperator tieBreak) {
    this.memory = memory;
    this.tieBreak = tieBreak;
    keys = spareKeys = new LongArray(memory, 0);
    items = spareItems = new IntArray(memory, 0);
  }

  /** Prepares for {@code count} items, forgetting the earlier ones. */
  void makeRoom(int count) {
    if (count > keys.length()) {
      // The old arrays are not freed, so doubling bounds their sum.
      int room = Math.max(count, 2 * keys.length());
      keys = new LongArray(memory, room);
      items = new IntArray(memory, room);
      spareKeys = new LongArray(memory, room);
      spareItems = new IntArray(memory, room);
    }
  }

  void set(int i, long key, int item) {
    keys.set(i, key);
    items.set(i, item);
  }

  /** Sorts the first {@code count} items, and returns the array that holds them. */
  IntArray sort(int count) {
    int sorted = 1;
    while (sorted < count && !isBefore(keys.get(sorted), items.get(sorted), sorted - 1)) {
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
      while (to < count && keys.get(to) == keys.get(from)) {
        to++;
      }
      mergeSort(from, to);
    }
    return items;
  }

  /** Sorts by the keys' distances from the least, which have no sign and often few digits. */
  private void radixSort(int count) {
    long least = keys.get(0);
    long greatest = keys.get(0);
    for (int i = 1; i < count; i++) {
      least = Math.min(least, keys.get(i));
      greatest = Math.max(greatest, keys.get(i));
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
      distribute(count, least, shift);
    }
  }

  private void distribute(int count, long least, int shift) {
    int[] next = new int[DIGITS + 1];
    for (int i = 0; i < count; i++) {
      next[digit(keys.get(i) - least, shift) + 1]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) {
      next[digit + 1] += next[digit];
    }
    for (int i = 0; i < count; i++) {
      int at = next[digit(keys.get(i) - least, shift)]++;
      spareKeys.set(at, keys.get(i));
      spareItems.set(at, items.get(i));
    }
    LongArray sortedKeys = spareKeys;
    IntArray sortedItems = spareItems;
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
    if (isBefore(keys.get(middle), items.get(middle), middle - 1)) {
      merge(from, middle, to);
      for (int i = from; i < to; i++) {
        set(i, spareKeys.get(i), spareItems.get(i));
      }
    }
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys.get(i);
      int item = items.get(i);
      int at = i;
      for (; at > from && isBefore(key, item, at - 1); at--) {
        set(at, keys.get(at - 1), items.get(at - 1));
      }
      set(at, key, item);
    }
  }

  private void merge(int from, int middle, int to) {
    int left = from;
    int right = middle;
    for (int out = from; out < to; out++) {
      boolean takeRight =
          left == middle || (right < to && isBefore(keys.get(right), items.get(right), left));
      int taken = takeRight ? right++ : left++;
      spareKeys.set(out, keys.get(taken));
      spareItems.set(out, items.get(taken));
    }
  }

  private boolean isBefore(long key, int item, int at) {
    return key < keys.get(at)
        || (key == keys.get(at) && tieBreak.applyAsInt(item, items.get(at)) < 0);
  }
}
