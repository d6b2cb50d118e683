package org.kithdb.internal.cypher.spill;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Budget;

/**
 * A heap of all the rows of a buffer, with the one that sorts last on top. While the first keys all
 * have prefixes of one kind, most comparisons read only those.
 */
final class WorstFirst extends IntHeap {
  private final RowBuffer rows;
  private final SortColumn[] order;
  private final Budget budget;
  private final long[] prefixes;
  private @Nullable KeyPrefix kind;

  WorstFirst(RowBuffer rows, SortColumn[] order, Budget budget) {
    super(rows.size());
    this.rows = rows;
    this.order = order;
    this.budget = budget;
    prefixes = new long[rows.size()];
    kind = order[0].isLong() ? null : KeyPrefix.suiting(rows.valueAt(0, order[0].index()));
    for (int number = 0; number < prefixes.length; number++) {
      normalise(number);
    }
    build();
  }

  /** Restores the order, after the top row has been overwritten. */
  void topChanged() {
    normalise(top());
    updateTop();
  }

  private void normalise(int number) {
    if (kind == null) {
      return;
    }
    Object key = rows.valueAt(number, order[0].index());
    if (key != null && kind.fits(key, 0)) {
      prefixes[number] = order[0].descending() ? ~kind.of(key, 0) : kind.of(key, 0);
    } else {
      kind = null;
    }
  }

  @Override
  boolean outranks(int left, int right) {
    if (kind != null && prefixes[left] != prefixes[right]) {
      return prefixes[left] > prefixes[right];
    }
    budget.tick();
    return rows.compare(order, 0, left, right) > 0;
  }
}
