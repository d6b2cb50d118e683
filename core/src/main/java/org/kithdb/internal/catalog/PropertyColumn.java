package org.kithdb.internal.catalog;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.store.Cells;

/** The values of one property that share a packing: a cell for each row, which is zero for null. */
abstract sealed class PropertyColumn permits NumberColumn, BytesColumn {
  final Packing packing;
  final Cells cells;

  PropertyColumn(Packing packing, Cells cells) {
    this.packing = packing;
    this.cells = cells;
  }

  abstract boolean isNull(int row, long version);

  abstract @Nullable Object get(int row, long version);

  /** See {@link PropertyValues#gather}. */
  void gather(long[] ids, int count, long[] into, long version) {
    cells.gather(ids, count, into, version);
  }

  /** See {@link PropertyValues#gatherNulls}. */
  void gatherNulls(long[] ids, long[] values, int count, boolean[] into, long version) {
    for (int i = 0; i < count; i++) {
      into[i] = values[i] == 0 && isNull(Ids.row(ids[i]), version);
    }
  }

  abstract void clear(int row);

  /** Reports, as faults of {@code subject}, the values that no row of the table accounts for. */
  abstract void check(Object subject, StoredTable table, long version, Faults faults);

  static void reportStray(Object subject, int row, Faults faults) {
    faults.add(subject, "row " + row + " holds a value that it should not have");
  }
}
