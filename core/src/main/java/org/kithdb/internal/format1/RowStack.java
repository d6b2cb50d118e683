package org.kithdb.internal.format1;

import static org.kithdb.internal.store.Version.LATEST;

import org.agrona.collections.IntArrayList;
import org.kithdb.internal.catalog.SingleValuedRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;

/**
 * Chooses a table's rows as format 1 did, whose log does not name them: a new node or edge takes
 * the row that was freed last, and with it the id of the one before.
 */
final class RowStack {
  /** The cell of {@code rows} that counts the free ones, in both formats. */
  private static final int HEIGHT = 2;

  private final Store store;
  private final StoredTable table;
  private final IntArrayList free = new IntArrayList();

  /** Reads the stored stack, and marks its rows as free in today's way. */
  RowStack(Store store, StoredTable table) {
    this.store = store;
    this.table = table;
    Cells stack = cells("rows/reusable", Cells.Width.INT);
    Cells bits = cells("rows/free", Cells.Width.BIT);
    long height = cells("rows", Cells.Width.LONG).getLong(HEIGHT, LATEST);
    for (int i = 0; i < height; i++) {
      int row = stack.getInt(i, LATEST);
      free.pushInt(row);
      bits.set(row, 1);
    }
    store.dropCells(stack.name());
  }

  int pop() {
    return free.isEmpty() ? table.rowLimit(LATEST) : free.popInt();
  }

  void push(int row) {
    free.pushInt(row);
  }

  /** Gives the node or edge that has just taken a row the id that format 1 gave it. */
  void resetGeneration(int row) {
    boolean single = table instanceof SingleValuedRelation;
    cells(single ? "turns" : "rows/generations", Cells.Width.INT).set(row, 0);
  }

  private Cells cells(String part, Cells.Width width) {
    return store.cells(table.id + "/" + part, width);
  }
}
