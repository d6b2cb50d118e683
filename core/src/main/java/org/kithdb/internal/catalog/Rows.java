package org.kithdb.internal.catalog;

import java.util.BitSet;
import org.kithdb.error.LimitException;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.Version;

/**
 * Which of a table's rows are in use. The choice of a new row depends on nothing but earlier
 * commits, so replaying the log makes the same choices.
 */
public final class Rows {
  private static final int MAX_ROWS = 2_000_000_000;

  private static final int LIMIT = 0;
  private static final int DELETED = 1;
  private static final int REUSABLE = 2;

  /** The three numbers above. */
  private final Cells header;

  private final Cells deleted;

  /** A stack of rows. */
  private final Cells reusable;

  Rows(Store store, String name) {
    header = store.cells(name, Cells.Width.LONG);
    deleted = store.cells(name + "/deleted", Cells.Width.BIT);
    reusable = store.cells(name + "/reusable", Cells.Width.INT);
  }

  public int limit(long version) {
    return (int) header.getLong(LIMIT, version);
  }

  public int count(long version) {
    return limit(version) - (int) header.getLong(DELETED, version);
  }

  public boolean exists(int row, long version) {
    return row < limit(version) && row >= 0 && !deleted.getBit(row, version);
  }

  /** Takes a row, all of whose cells are zero. */
  public int add() {
    if (header.getLong(REUSABLE, Version.LATEST) == 0) {
      return append(1);
    }
    int row = reusable.getInt(adjust(REUSABLE, -1), Version.LATEST);
    deleted.set(row, 0);
    adjust(DELETED, -1);
    return row;
  }

  public int append(int count) {
    if (count > MAX_ROWS - limit(Version.LATEST)) {
      throw new LimitException("A table can have at most %,d rows.".formatted(MAX_ROWS));
    }
    return adjust(LIMIT, count) - count;
  }

  public void delete(int row) {
    deleted.set(row, 1);
    adjust(DELETED, 1);
  }

  /** Lets {@link #add} take a deleted row. Older readers still see what it held. */
  public void recycle(int row) {
    reusable.set(adjust(REUSABLE, 1) - 1, row);
  }

  void check(Object table, long version, Faults faults) {
    var gone = new BitSet();
    for (int row = 0; row < deleted.limit(); row++) {
      gone.set(row, deleted.getBit(row, version));
    }
    faults.expectEqual(
        table, "the number of rows", count(version), limit(version) - (long) gone.cardinality());
    for (int i = 0; i < header.getLong(REUSABLE, version); i++) {
      int row = reusable.getInt(i, version);
      if (!gone.get(row)) {
        faults.add(table, "row " + row + " is in use, and listed as free");
      }
      gone.clear(row);
    }
    gone.stream().forEach(row -> faults.add(table, "row " + row + " is neither in use nor free"));
  }

  private int adjust(int field, int amount) {
    int value = (int) header.getLong(field, Version.LATEST) + amount;
    header.set(field, value);
    return value;
  }
}
