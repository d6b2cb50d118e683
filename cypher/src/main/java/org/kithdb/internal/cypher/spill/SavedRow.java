package org.kithdb.internal.cypher.spill;

import org.jspecify.annotations.Nullable;

/** The columns of one row on its way into or out of a store. It is reused for every row. */
public final class SavedRow {
  public final long[] longs;
  public final @Nullable Object[] values;

  public SavedRow(int longs, int values) {
    this.longs = new long[longs];
    this.values = new Object[values];
  }

  public void copyFrom(SavedRow other) {
    System.arraycopy(other.longs, 0, longs, 0, longs.length);
    System.arraycopy(other.values, 0, values, 0, values.length);
  }

  SavedRow ofSameShape() {
    return new SavedRow(longs.length, values.length);
  }
}
