package org.kithdb.traverse;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.Scratch;
import org.kithdb.schema.Table;

/**
 * A counter for each row of one table, and a list of the rows that were counted.
 *
 * {@snippet :
 * Tally sales = Tally.borrow(tx, products);
 * for (bought.seek(customer); bought.next(); ) sales.add(bought.neighbour(), 1);
 * for (int i = 0; i < sales.size(); i++) report(sales.row(i), sales.count(sales.row(i)));
 * }
 *
 * <p>It takes eight bytes for each row of the table. Clearing costs only as much as was counted.
 */
public final class Tally {
  private static final Scratch<Tally> KIND = Scratch.of(Tally::new);

  /** One more than the count of a listed row, and 0 for any other. */
  private int[] cells = {};

  private int[] rows = {};
  private int size;

  private Tally() {}

  /** Borrows a tally of zeros, for the rows that {@code table} has now. */
  public static Tally borrow(ReadTx tx, Table table) {
    Tally tally = tx.borrow(KIND);
    tally.clear();
    int rowLimit = tx.rowLimit(table);
    if (tally.cells.length < rowLimit) {
      tally.cells = new int[Capacity.above(rowLimit)];
      tally.rows = new int[tally.cells.length + 1];
    }
    return tally;
  }

  /**
   * Counts on all cores. Each thread of a {@linkplain ReadTx#scan scan} of {@code size} numbers
   * gets a tally of its own, and their sum is returned, with its rows listed in no fixed order.
   *
   * {@snippet :
   * Tally residents = Tally.scan(tx, cities, tx.rowLimit(people), (view, own) -> (from, to) -> {
   *   for (int row = from; row < to; row++) own.add(view.target(livesIn, row), 1);
   * });
   * }
   */
  public static Tally scan(
      ReadTx tx, Table table, int size, BiFunction<ReadTx, Tally, ScanWorker> newWorker) {
    Queue<Tally> parts = new ConcurrentLinkedQueue<>();
    tx.scan(
        size,
        view -> {
          Tally own = borrow(view, table);
          parts.add(own);
          return newWorker.apply(view, own);
        });
    Tally sum = parts.remove();
    parts.forEach(sum::addAll);
    return sum;
  }

  /** Adds the counts of another tally of the same table, and lists the rows that it lists. */
  public void addAll(Tally other) {
    for (int i = 0; i < other.size; i++) {
      add(other.rows[i], other.count(other.rows[i]));
    }
  }

  /**
   * Adds zero or more to a row's count, and lists the row if it is new. A count must stay below
   * {@link Integer#MAX_VALUE}.
   */
  public void add(int row, int amount) {
    int cell = cells[row];
    // No branch: whether a row is new is close to a coin toss.
    int isNew = (cell - 1) >>> 31;
    cells[row] = cell + isNew + amount;
    rows[size] = row;
    size += isNew;
  }

  /** Sets a row's count back to zero. If it was listed, it still is. */
  public void zero(int row) {
    cells[row] = -cells[row] >>> 31;
  }

  /** A row's count. */
  public int count(int row) {
    return Math.max(cells[row] - 1, 0);
  }

  /** The number of listed rows. */
  public int size() {
    return size;
  }

  /** The row that was listed {@code index}th, counting from 0. */
  public int row(int index) {
    return rows[Objects.checkIndex(index, size)];
  }

  /** Sets every count to zero and empties the list. */
  public void clear() {
    for (int i = 0; i < size; i++) {
      cells[rows[i]] = 0;
    }
    size = 0;
  }
}
