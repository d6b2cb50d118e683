package org.kithdb.internal.cypher.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.LongList;

/** Rows in columns: of longs for nodes, edges and weights, and of objects for all other values. */
public final class Batch {
  /** The most rows that an operator aims to pass on at once. A few such columns fit the cache. */
  public static final int FULL = 1024;

  private static final @Nullable Object[] NO_VALUES = {};
  private static final @Nullable Object[][] NO_COLUMNS = {};

  public final LongList[] ids;
  public final @Nullable Object[][] values;
  public int size;

  public Batch(Columns columns) {
    this(columns.idCount(), columns.valueCount());
  }

  public Batch(int idColumns, int valueColumns) {
    ids = new LongList[idColumns];
    for (int i = 0; i < idColumns; i++) {
      ids[i] = new LongList();
    }
    values = valueColumns == 0 ? NO_COLUMNS : new Object[valueColumns][];
    Arrays.fill(values, NO_VALUES);
  }

  /** The row from which a pipeline starts when the frame holds all that it reads. */
  public static Batch ofOneRow() {
    var batch = new Batch(0, 0);
    batch.size = 1;
    return batch;
  }

  public long[] column(int index) {
    return ids[index].items;
  }

  /** A column of ids, with room for some rows in all. */
  public long[] column(int index, int rows) {
    LongList column = ids[index];
    if (column.items.length < rows) {
      column.reserve(rows - column.size);
    }
    return column.items;
  }

  /** A column of values, with room for some rows in all. */
  public @Nullable Object[] valueColumn(int index, int rows) {
    if (values[index].length < rows) {
      values[index] = Arrays.copyOf(values[index], Math.max(rows, 2 * values[index].length));
    }
    return values[index];
  }

  /** Adds a range of the rows of a batch that has the same columns. */
  public void append(Batch other, int from, int to) {
    int end = size + to - from;
    for (int i = 0; i < ids.length; i++) {
      System.arraycopy(other.column(i), from, column(i, end), size, to - from);
    }
    for (int i = 0; i < values.length; i++) {
      System.arraycopy(other.values[i], from, valueColumn(i, end), size, to - from);
    }
    size = end;
  }

  /** Becomes a copy of a range of the rows of a batch that has the same columns. */
  public Batch copy(Batch other, int from, int to) {
    size = 0;
    append(other, from, to);
    return this;
  }

  /** Drops its rows, and lets go of their values. */
  public void clear() {
    for (@Nullable Object[] column : values) {
      Arrays.fill(column, 0, Math.min(size, column.length), null);
    }
    size = 0;
  }
}
