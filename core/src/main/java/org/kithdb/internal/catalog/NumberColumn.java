package org.kithdb.internal.catalog;

import static org.kithdb.internal.store.Version.LATEST;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.store.Cells;

/** Values of a fixed size. Its kinds differ in how they tell null from zero. */
abstract sealed class NumberColumn extends PropertyColumn
    permits NumberColumn.Sparse, NumberColumn.Dense, LabelColumn {
  NumberColumn(Packing packing, Cells cells) {
    super(packing, cells);
  }

  static Cells.Width widthOf(Packing packing) {
    return switch (packing) {
      case BOOLEAN -> Cells.Width.BIT;
      case INT, DATE -> Cells.Width.INT;
      default -> Cells.Width.LONG;
    };
  }

  @Override
  final @Nullable Object get(int row, long version) {
    return isNull(row, version) ? null : packing.fromNumber(cells.get(row, version));
  }

  abstract void set(int row, long number);

  /** As {@link #set}, from any thread of a bulk load. */
  void load(int row, long number) {
    cells.load(row, number);
  }

  /** A bound above every row that is not null. */
  int limit() {
    return cells.limit();
  }

  @Override
  void check(Object subject, StoredTable table, long version, Faults faults) {
    for (int row = 0, limit = limit(); row < limit; row++) {
      if (isNull(row, version) ? cells.get(row, version) != 0 : !table.exists(row, version)) {
        reportStray(subject, row, faults);
      }
    }
  }

  /** With a bit for each row that has a value. */
  static final class Sparse extends NumberColumn {
    private final Cells present;

    Sparse(Packing packing, Cells cells, Cells present) {
      super(packing, cells);
      this.present = present;
    }

    @Override
    boolean isNull(int row, long version) {
      return !present.getBit(row, version);
    }

    @Override
    void gatherNulls(long[] ids, long[] values, int count, boolean[] into, long version) {
      long[] bits = new long[count];
      present.gather(ids, count, bits, version);
      for (int i = 0; i < count; i++) {
        into[i] = bits[i] == 0;
      }
    }

    @Override
    void set(int row, long number) {
      cells.set(row, number);
      present.set(row, 1);
    }

    @Override
    void load(int row, long number) {
      cells.load(row, number);
      present.load(row, 1);
    }

    @Override
    void clear(int row) {
      cells.set(row, 0);
      present.set(row, 0);
    }

    @Override
    int limit() {
      return Math.max(cells.limit(), present.limit());
    }
  }

  /** For keys and derived properties, which nearly every row has: a bit for each that lacks one. */
  static final class Dense extends NumberColumn {
    private final StoredTable table;
    private final Cells absent;

    Dense(Packing packing, Cells cells, Cells absent, StoredTable table) {
      super(packing, cells);
      this.absent = absent;
      this.table = table;
    }

    @Override
    boolean isNull(int row, long version) {
      return !table.exists(row, version) || absent.getBit(row, version);
    }

    @Override
    void set(int row, long number) {
      cells.set(row, number);
      absent.set(row, 0);
    }

    @Override
    void clear(int row) {
      cells.set(row, 0);
      absent.set(row, table.exists(row, LATEST) ? 1 : 0);
    }
  }
}
