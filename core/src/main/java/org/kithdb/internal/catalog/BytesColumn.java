package org.kithdb.internal.catalog;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.heap.Slab;
import org.kithdb.internal.store.Cells;

/** Values of any size, each written as UTF-8 or in the {@link ValueCodec}'s form. */
abstract sealed class BytesColumn extends PropertyColumn permits BlobColumn, DictionaryColumn {
  BytesColumn(Packing packing, Cells cells) {
    super(packing, cells);
  }

  /** A string, decoded by way of {@code buffer} if that is large enough. */
  abstract @Nullable String string(int row, long version, byte[] buffer);

  abstract void set(int row, byte[] bytes);

  /** As {@link #set}, from any thread of a bulk load. */
  abstract void load(int row, Slab slab, byte[] bytes, int from, int length);

  @Override
  final boolean isNull(int row, long version) {
    return cells.get(row, version) == 0;
  }

  @Override
  final void gatherNulls(long[] ids, long[] values, int count, boolean[] into, long version) {
    for (int i = 0; i < count; i++) {
      into[i] = values[i] == 0;
    }
  }

  @Override
  void check(Object subject, StoredTable table, long version, Faults faults) {
    for (int row = 0; row < cells.limit(); row++) {
      if (!isNull(row, version) && !table.exists(row, version)) {
        reportStray(subject, row, faults);
      } else {
        // Throws if the value cannot be decoded.
        Object _ = get(row, version);
      }
    }
  }
}
