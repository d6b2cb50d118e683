package org.kithdb.internal.catalog;

import static org.kithdb.internal.store.Version.LATEST;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.heap.Slab;
import org.kithdb.internal.store.Blobs;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.value.ValueCodec;

/** A column whose cells refer to blobs. */
final class BlobColumn extends BytesColumn {
  private static final byte[] NO_BUFFER = {};

  private final Blobs blobs;

  BlobColumn(Store store, Packing packing, Cells cells) {
    super(packing, cells);
    blobs = new Blobs(store);
    cells.belongTo(blobs.referredToBy(cells));
  }

  @Override
  @Nullable Object get(int row, long version) {
    if (packing == Packing.STRING) {
      return string(row, version, NO_BUFFER);
    }
    return isNull(row, version) ? null : ValueCodec.decode(bytes(row, version));
  }

  /** As {@link ValueCodec#view}, in a column of tagged values. */
  @Nullable Object view(int row, long version) {
    long ref = cells.getLong(row, version);
    return ref == 0 ? null : ValueCodec.view(blobs.view(ref));
  }

  @Override
  @Nullable String string(int row, long version, byte[] buffer) {
    long ref = cells.getLong(row, version);
    return ref == 0 ? null : blobs.string(ref, buffer);
  }

  byte[] bytes(int row, long version) {
    return blobs.bytes(cells.getLong(row, version));
  }

  @Override
  void set(int row, byte[] bytes) {
    blobs.retire(cells.getLong(row, LATEST));
    cells.set(row, blobs.add(bytes));
  }

  @Override
  void load(int row, Slab slab, byte[] bytes, int from, int length) {
    cells.load(row, blobs.load(slab, bytes, from, length));
  }

  @Override
  void clear(int row) {
    blobs.retire(cells.getLong(row, LATEST));
    cells.set(row, 0);
  }
}
