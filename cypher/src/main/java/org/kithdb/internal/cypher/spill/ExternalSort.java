package org.kithdb.internal.cypher.spill;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Budget;

/**
 * Takes any number of rows, and gives them back sorted. Rows with equal keys keep their order, so
 * with no keys it is a queue. Whenever the budget has no more room, it writes the rows on the heap
 * to a file as one sorted run.
 */
public final class ExternalSort {
  private static final int MOST_ROWS_ON_HEAP = 1 << 30;

  final RowBuffer rows;
  private final SavedRow shape;
  private final SortColumn[] order;
  private final long limit;
  private final Budget budget;
  private final SharedValues shared;
  private final Reservation memory;
  private final int rowBytes;

  /** What pinned values hold beside {@link #memory}, where they were counted at first. */
  private long pinnedBytes;

  private @Nullable SpilledRuns runs;

  public ExternalSort(SavedRow shape, SortColumn[] order, Budget budget) {
    this(shape, order, Long.MAX_VALUE, budget);
  }

  /** Only the first {@code limit} rows that it gives are sure to be right. */
  ExternalSort(SavedRow shape, SortColumn[] order, long limit, Budget budget) {
    this.shape = shape;
    this.order = order;
    this.limit = limit;
    this.budget = budget;
    rows = new RowBuffer(shape);
    shared = new SharedValues(shape.values.length, budget);
    memory = new Reservation(budget);
    rowBytes = rows.rowBytes() + (order.length == 0 ? 0 : RowSorter.ROW_BYTES);
  }

  /** Copies a row, and returns what its values weigh. */
  public long add(SavedRow row) {
    long bytes = shared.weigh(row);
    if (rows.size() == MOST_ROWS_ON_HEAP || !memory.tryHold(rowBytes + bytes)) {
      if (rows.size() > 0) {
        spill();
        bytes = shared.weigh(row);
      }
      memory.hold(rowBytes + bytes);
    }
    shared.keep();
    rows.add(row);
    return bytes;
  }

  /**
   * Overwrites a row on the heap whose values weighed {@code oldBytes}, and returns what the new
   * ones weigh. If they do not fit, it spills, and adds the row instead.
   */
  long replace(int number, long oldBytes, SavedRow row) {
    long bytes = shared.weigh(row);
    if (bytes <= oldBytes) {
      memory.release(oldBytes - bytes);
    } else if (!memory.tryHold(bytes - oldBytes)) {
      spill();
      return add(row);
    }
    shared.keep();
    rows.set(number, row);
    return bytes;
  }

  boolean hasSpilled() {
    return runs != null;
  }

  /**
   * Gives the rows in order until the consumer returns false, and is then empty. The consumer may
   * change a row, but not keep it.
   */
  public void drain(SavedRow row, Predicate<SavedRow> consumer) {
    if (runs == null) {
      drainHeap(row, consumer);
    } else {
      spill().drain(consumer);
      runs = null;
    }
    rows.clear();
    shared.clear();
    memory.releaseAll();
    budget.release(pinnedBytes);
    pinnedBytes = 0;
  }

  /** Lets go of the values as it gives them, since whoever keeps them will count them again. */
  private void drainHeap(SavedRow row, Predicate<SavedRow> consumer) {
    int count = rows.size();
    if (count == 0) {
      return;
    }
    int[] numbers = sorted();
    memory.release((long) count * (rowBytes - rows.rowBytes()));
    long share = (memory.held() - (long) count * rows.rowBytes()) / count;
    for (int i = 0; i < count; i++) {
      budget.tick();
      rows.take(numbers == null ? i : numbers[i], row);
      memory.release(share);
      if (!consumer.test(row)) {
        return;
      }
    }
  }

  private SpilledRuns spill() {
    if (runs == null) {
      runs = new SpilledRuns(shape, order, shared, budget);
    }
    RunWriter writer = runs.startRun();
    int[] numbers = sorted();
    SavedRow row = shape.ofSameShape();
    for (int i = 0; i < Math.min(rows.size(), limit); i++) {
      budget.tick();
      rows.get(numbers == null ? i : numbers[i], row);
      writer.write(row);
    }
    runs.add(writer.finish(shared.widestRow()));
    rows.clear();
    shared.forgetRows();
    memory.freeAll();
    budget.hold(shared.pinnedBytes() - pinnedBytes);
    pinnedBytes = shared.pinnedBytes();
    return runs;
  }

  /** The numbers of the rows on the heap in order, or null if they are in order as they are. */
  private int @Nullable [] sorted() {
    return order.length == 0 || rows.size() < 2 ? null : RowSorter.sort(rows, order, budget);
  }
}
