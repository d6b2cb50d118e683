package org.kithdb.internal.cypher.spill;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.kithdb.internal.cypher.runtime.Budget;

/**
 * Sorts the rows of a buffer, stably. It radix-sorts them by the {@linkplain KeyPrefix prefixes} of
 * the first key, and then each range of ties by what comes next. A short range, or one whose keys
 * have no prefixes, is merge-sorted by comparison.
 */
final class RowSorter {
  /** What sorting takes for each row. */
  static final int ROW_BYTES = 2 * (Integer.BYTES + Long.BYTES);

  private static final int LEAST_FOR_RADIX = 64;
  private static final int LEAST_FOR_MERGE = 12;
  private static final int LEAST_FOR_WIDE_DIGITS = 1 << 12;
  private static final int WIDE_DIGIT_BITS = 11;

  /** This and the next bound the recursion. */
  private static final int LAST_OFFSET = 96;

  private static final int MOST_KEYS_BY_RADIX = 8;
  private static final int[] NO_NUMBERS = {};
  private static final long[] NO_PREFIXES = {};

  private final RowBuffer rows;
  private final SortColumn[] order;
  private final Budget budget;
  private final int[] numbers;
  private final int[] spareNumbers;
  private final long[] prefixes;
  private final long[] sparePrefixes;

  private RowSorter(RowBuffer rows, SortColumn[] order, Budget budget) {
    this.rows = rows;
    this.order = order;
    this.budget = budget;
    int size = rows.size();
    numbers = new int[size];
    for (int i = 0; i < size; i++) {
      numbers[i] = i;
    }
    spareNumbers = size < LEAST_FOR_MERGE ? NO_NUMBERS : new int[size];
    prefixes = size < LEAST_FOR_RADIX ? NO_PREFIXES : new long[size];
    sparePrefixes = size < LEAST_FOR_RADIX ? NO_PREFIXES : new long[size];
  }

  /** The numbers of the rows, in order. */
  static int[] sort(RowBuffer rows, SortColumn[] order, Budget budget) {
    var sorter = new RowSorter(rows, order, budget);
    sorter.sort(0, rows.size(), 0, 0);
    return sorter.numbers;
  }

  /** Sorts a range that ties on all earlier keys, and on this key's text before the offset. */
  private void sort(int from, int to, int key, int offset) {
    if (to - from < 2 || key == order.length) {
      return;
    }
    if (to - from < LEAST_FOR_RADIX || offset > LAST_OFFSET || key == MOST_KEYS_BY_RADIX) {
      mergeSort(from, to, key);
    } else if (order[key].isLong()) {
      sortByLongs(from, to, key);
    } else {
      int nulls = moveNullsAside(from, to, order[key]);
      boolean nullsFirst = order[key].descending();
      int border = nullsFirst ? from + nulls : to - nulls;
      sort(nullsFirst ? from : border, nullsFirst ? border : to, key + 1, 0);
      sortByValues(nullsFirst ? border : from, nullsFirst ? to : border, key, offset);
    }
  }

  private void sortByLongs(int from, int to, int key) {
    for (int i = from; i < to; i++) {
      prefixes[i] = rows.longAt(numbers[i], order[key].index());
    }
    radixSort(from, to, order[key].descending());
    for (int start = from, end; start < to; start = end) {
      end = endOfTies(start, to);
      sort(start, end, key + 1, 0);
    }
  }

  private void sortByValues(int from, int to, int key, int offset) {
    int column = order[key].index();
    KeyPrefix prefix = from == to ? null : KeyPrefix.suiting(value(from, column));
    while (prefix != null && !normalise(from, to, column, prefix, offset)) {
      prefix = prefix.wider();
    }
    if (prefix == null) {
      mergeSort(from, to, key);
      return;
    }
    radixSort(from, to, order[key].descending());
    for (int start = from, end; start < to; start = end) {
      end = endOfTies(start, to);
      if (end - start == 1) {
        continue;
      }
      if (prefix.settles(value(start, column), offset)) {
        sort(start, end, key + 1, 0);
      } else if (prefix.chars() > 0) {
        sort(start, end, key, offset + prefix.chars());
      } else {
        mergeSort(start, end, key);
      }
    }
  }

  private Object value(int position, int column) {
    return requireNonNull(rows.valueAt(numbers[position], column));
  }

  /** Moves the rows whose key is null to their end of the range, and counts them. */
  private int moveNullsAside(int from, int to, SortColumn column) {
    int nulls = 0;
    for (int i = from; i < to; i++) {
      int number = numbers[i];
      if (rows.valueAt(number, column.index()) == null) {
        spareNumbers[nulls++] = number;
      } else {
        numbers[i - nulls] = number;
      }
    }
    if (column.descending()) {
      System.arraycopy(numbers, from, numbers, from + nulls, to - from - nulls);
    }
    System.arraycopy(spareNumbers, 0, numbers, column.descending() ? from : to - nulls, nulls);
    return nulls;
  }

  private boolean normalise(int from, int to, int column, KeyPrefix prefix, int offset) {
    for (int i = from; i < to; i++) {
      budget.tick();
      Object value = value(i, column);
      if (!prefix.fits(value, offset)) {
        return false;
      }
      prefixes[i] = prefix.of(value, offset);
    }
    return true;
  }

  private int endOfTies(int start, int to) {
    int end = start + 1;
    while (end < to && prefixes[end] == prefixes[start]) {
      end++;
    }
    return end;
  }

  /** From the lowest digit up, over only those bits in which the prefixes differ. */
  private void radixSort(int from, int to, boolean descending) {
    long least = Long.MAX_VALUE;
    boolean sorted = true;
    for (int i = from; i < to; i++) {
      prefixes[i] = descending ? ~prefixes[i] : prefixes[i];
      least = Math.min(least, prefixes[i]);
      sorted &= i == from || prefixes[i - 1] <= prefixes[i];
    }
    if (sorted) {
      return;
    }
    long varying = 0;
    for (int i = from; i < to; i++) {
      prefixes[i] -= least;
      varying |= prefixes[i];
    }
    int bits = to - from < LEAST_FOR_WIDE_DIGITS ? Byte.SIZE : WIDE_DIGIT_BITS;
    int[] starts = new int[1 << bits];
    while (varying != 0) {
      int shift = Long.numberOfTrailingZeros(varying);
      distribute(from, to, shift, starts);
      varying &= ~((starts.length - 1L) << shift);
    }
  }

  private void distribute(int from, int to, int shift, int[] starts) {
    int mask = starts.length - 1;
    Arrays.fill(starts, 0);
    for (int i = from; i < to; i++) {
      starts[(int) (prefixes[i] >>> shift) & mask]++;
    }
    for (int digit = 0, start = from; digit < starts.length; digit++) {
      int count = starts[digit];
      starts[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int place = starts[(int) (prefixes[i] >>> shift) & mask]++;
      sparePrefixes[place] = prefixes[i];
      spareNumbers[place] = numbers[i];
    }
    System.arraycopy(sparePrefixes, from, prefixes, from, to - from);
    System.arraycopy(spareNumbers, from, numbers, from, to - from);
  }

  private void mergeSort(int from, int to, int key) {
    if (to - from < LEAST_FOR_MERGE) {
      insertionSort(from, to, key);
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(from, middle, key);
    mergeSort(middle, to, key);
    if (!precedes(numbers[middle], numbers[middle - 1], key)) {
      return;
    }
    System.arraycopy(numbers, from, spareNumbers, from, middle - from);
    for (int left = from, right = middle, out = from; left < middle; out++) {
      numbers[out] =
          right < to && precedes(numbers[right], spareNumbers[left], key)
              ? numbers[right++]
              : spareNumbers[left++];
    }
  }

  private void insertionSort(int from, int to, int key) {
    for (int i = from + 1; i < to; i++) {
      int number = numbers[i];
      int place = i;
      for (; place > from && precedes(number, numbers[place - 1], key); place--) {
        numbers[place] = numbers[place - 1];
      }
      numbers[place] = number;
    }
  }

  private boolean precedes(int left, int right, int key) {
    budget.tick();
    return rows.compare(order, key, left, right) < 0;
  }
}
