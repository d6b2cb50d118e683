package org.kithdb.internal.cypher.spill;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.value.Comparisons;

/**
 * Numbered rows on the heap, with no object for a row. They lie in pages, so growing copies little.
 * Its owner does the accounting.
 */
public final class RowBuffer {
  private static final int PAGE_SHIFT = 8;
  private static final int PAGE_ROWS = 1 << PAGE_SHIFT;
  private static final int FIRST_ROWS = 8;
  private static final long[][] NO_LONGS = {};
  private static final @Nullable Object[][] NO_VALUES = {};

  private final int longWidth;
  private final int valueWidth;
  private long[][] longs = NO_LONGS;
  private @Nullable Object[][] values = NO_VALUES;
  private int size;
  private int capacity;

  public RowBuffer(SavedRow shape) {
    longWidth = shape.longs.length;
    valueWidth = shape.values.length;
  }

  public int size() {
    return size;
  }

  /** What a row takes, without what its values refer to. */
  public int rowBytes() {
    return Long.BYTES * (longWidth + valueWidth);
  }

  public void add(SavedRow row) {
    if (size == capacity) {
      grow();
    }
    set(size++, row);
  }

  private void grow() {
    if (capacity == 0) {
      capacity = FIRST_ROWS;
      longs = new long[][] {new long[capacity * longWidth]};
      values = new @Nullable Object[][] {new Object[capacity * valueWidth]};
    } else if (capacity < PAGE_ROWS) {
      capacity = Math.min(PAGE_ROWS, 4 * capacity);
      longs[0] = Arrays.copyOf(longs[0], capacity * longWidth);
      values[0] = Arrays.copyOf(values[0], capacity * valueWidth);
    } else {
      int page = page(capacity);
      if (page == longs.length) {
        longs = Arrays.copyOf(longs, 2 * page);
        values = Arrays.copyOf(values, 2 * page);
      }
      longs[page] = new long[PAGE_ROWS * longWidth];
      values[page] = new Object[PAGE_ROWS * valueWidth];
      capacity = Math.addExact(capacity, PAGE_ROWS);
    }
  }

  void set(int number, SavedRow row) {
    for (int i = 0; i < longWidth; i++) {
      longs[page(number)][place(number) * longWidth + i] = row.longs[i];
    }
    for (int i = 0; i < valueWidth; i++) {
      values[page(number)][place(number) * valueWidth + i] = row.values[i];
    }
  }

  public void get(int number, SavedRow row) {
    for (int i = 0; i < longWidth; i++) {
      row.longs[i] = longAt(number, i);
    }
    for (int i = 0; i < valueWidth; i++) {
      row.values[i] = valueAt(number, i);
    }
  }

  /** As {@link #get}, but no longer refers to the row's values. */
  void take(int number, SavedRow row) {
    get(number, row);
    for (int i = 0; i < valueWidth; i++) {
      values[page(number)][place(number) * valueWidth + i] = null;
    }
  }

  long longAt(int number, int column) {
    return longs[page(number)][place(number) * longWidth + column];
  }

  void setLong(int number, int column, long value) {
    longs[page(number)][place(number) * longWidth + column] = value;
  }

  @Nullable Object valueAt(int number, int column) {
    return values[page(number)][place(number) * valueWidth + column];
  }

  /** Compares two rows by the keys from {@code firstKey} on. */
  int compare(SortColumn[] order, int firstKey, int left, int right) {
    @Nullable Object[] leftPage = values[page(left)];
    @Nullable Object[] rightPage = values[page(right)];
    int leftStart = place(left) * valueWidth;
    int rightStart = place(right) * valueWidth;
    for (int key = firstKey; key < order.length; key++) {
      int at = order[key].index();
      int sign =
          order[key].isLong()
              ? Long.compare(longAt(left, at), longAt(right, at))
              : Comparisons.order(leftPage[leftStart + at], rightPage[rightStart + at]);
      if (sign != 0) {
        return order[key].descending() ? -sign : sign;
      }
    }
    return 0;
  }

  public void clear() {
    longs = NO_LONGS;
    values = NO_VALUES;
    size = 0;
    capacity = 0;
  }

  private static int page(int number) {
    return number >>> PAGE_SHIFT;
  }

  private static int place(int number) {
    return number & (PAGE_ROWS - 1);
  }
}
