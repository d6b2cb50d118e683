package org.kithdb.internal.catalog;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Type;

/** Values of a fixed size. One that can be null has a bit beside it, to tell null from zero. */
final class NumberColumn extends PropertyColumn {
  private final Type type;
  private final StoredTable table;

  /** Null if every row of the table has a value. */
  private final @Nullable Cells present;

  NumberColumn(Type type, StoredTable table, Cells cells, @Nullable Cells present) {
    super(cells);
    this.type = type;
    this.table = table;
    this.present = present;
  }

  static Cells.Width widthOf(Type type) {
    return switch (type) {
      case BOOLEAN -> Cells.Width.BIT;
      case INT, DATE -> Cells.Width.INT;
      default -> Cells.Width.LONG;
    };
  }

  @Override
  boolean isNull(int row, long version) {
    return !(present != null ? present.getBit(row, version) : table.exists(row, version));
  }

  @Override
  @Nullable Object get(int row, long version) {
    return isNull(row, version) ? null : Values.fromNumber(type, cells.get(row, version));
  }

  void set(int row, long number) {
    cells.set(row, number);
    if (present != null) {
      present.set(row, 1);
    }
  }

  /** As {@link #set}, from any thread of a bulk load. */
  void load(int row, long number) {
    cells.load(row, number);
    if (present != null) {
      present.load(row, 1);
    }
  }

  @Override
  void clear(int row) {
    cells.set(row, 0);
    if (present != null) {
      present.set(row, 0);
    }
  }

  @Override
  void check(Object subject, StoredTable rows, long version, Faults faults) {
    int limit = Math.max(cells.limit(), present == null ? 0 : present.limit());
    for (int row = 0; row < limit; row++) {
      boolean filled = cells.get(row, version) != 0;
      boolean marked = present == null ? filled : present.getBit(row, version);
      if (marked ? !rows.exists(row, version) : filled) {
        reportStray(subject, row, faults);
      }
    }
  }
}
