package org.kithdb.internal.cypher.spill;

import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Budget;

/**
 * The first k rows in some order. Once it has k, each better row overwrites the worst. If k rows do
 * not fit on the heap, it becomes an {@link ExternalSort} whose runs end after k rows.
 */
public final class TopK {
  /** How many of a row's last longs are this class's own: the weight, and the time of arrival. */
  public static final int OWN_LONGS = 2;

  private final SortColumn[] order;
  private final long limit;
  private final Budget budget;
  private final ExternalSort sort;
  private final int weightColumn;
  private final int arrivalColumn;
  private @Nullable WorstFirst worstFirst;
  private long arrivals;

  /** A copy of the heap's top, which every candidate is compared with. */
  private final SavedRow worst;

  public TopK(SavedRow shape, SortColumn[] keys, long limit, Budget budget) {
    this.limit = limit;
    this.budget = budget;
    worst = shape.ofSameShape();
    weightColumn = shape.longs.length - 2;
    arrivalColumn = shape.longs.length - 1;
    order = Arrays.copyOf(keys, keys.length + 1);
    order[keys.length] = SortColumn.ofLong(arrivalColumn);
    sort = new ExternalSort(shape, order, limit, budget);
  }

  /** Whether it has k rows on the heap, so that only a row before the worst may be added. */
  public boolean isFull() {
    return worstFirst != null;
  }

  /** A value of the worst row, while it is full. */
  public @Nullable Object worst(int column) {
    return worst.values[column];
  }

  public void add(SavedRow row) {
    row.longs[arrivalColumn] = arrivals++;
    row.longs[weightColumn] = 0;
    if (worstFirst != null) {
      replaceWorst(worstFirst, row);
      return;
    }
    long bytes = sort.add(row);
    if (!sort.hasSpilled()) {
      sort.rows.setLong(sort.rows.size() - 1, weightColumn, bytes);
      if (sort.rows.size() == limit) {
        worstFirst = new WorstFirst(sort.rows, order, budget);
        sort.rows.get(worstFirst.top(), worst);
      }
    }
  }

  private void replaceWorst(WorstFirst heap, SavedRow row) {
    int top = heap.top();
    long bytes = sort.replace(top, worst.longs[weightColumn], row);
    if (sort.hasSpilled()) {
      worstFirst = null;
    } else {
      sort.rows.setLong(top, weightColumn, bytes);
      heap.topChanged();
      sort.rows.get(heap.top(), worst);
    }
  }

  /** As {@link ExternalSort#drain}. Rows after the first k may follow, and mean nothing. */
  public void drain(SavedRow row, Predicate<SavedRow> consumer) {
    worstFirst = null;
    sort.drain(row, consumer);
  }
}
