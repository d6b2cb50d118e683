package org.kithdb.internal.cypher.execute;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.TopKCutoff;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.spill.ExternalSort;
import org.kithdb.internal.cypher.spill.SavedRow;
import org.kithdb.internal.cypher.spill.SortColumn;
import org.kithdb.internal.cypher.spill.TopK;
import org.kithdb.internal.cypher.value.Comparisons;

/** ORDER BY. Under a LIMIT it keeps only the best rows. Rows with equal keys keep their order. */
final class Sorting implements Stage {
  private final Evaluator[] keys;
  private final SortColumn[] order;
  private final RowMaterializer materializer;

  /**
   * How many keys need a column of their own, since they are not variables that are kept anyway.
   */
  private final int keyColumns;

  private final @Nullable Paging page;
  private final @Nullable TopKCutoff cutoff;

  Sorting(Operator.Sort sort, Compiler compiler) {
    keys =
        sort.keys().stream().map(key -> compiler.expression(key.value())).toArray(Evaluator[]::new);
    materializer = new RowMaterializer(sort.materializer());
    order = new SortColumn[keys.length];
    int columns = materializer.values();
    for (int i = 0; i < order.length; i++) {
      Step.SortKey key = sort.keys().get(i);
      int kept =
          key.value() instanceof Variable it && !it.holdsId() ? materializer.columnOf(it) : -1;
      order[i] = SortColumn.ofValue(kept >= 0 ? kept : columns++, key.descending());
    }
    keyColumns = columns - materializer.values();
    page = sort.page() == null ? null : new Paging(sort.page(), compiler);
    cutoff = sort.cutoff();
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    long limit = page == null ? Long.MAX_VALUE : page.end(frame);
    // A subquery's earlier run may have failed before it could finish.
    publishCutoff(frame, null);
    return limit == Long.MAX_VALUE ? new AllRows(frame, next) : new BestRows(frame, next, limit);
  }

  private void publishCutoff(Frame frame, @Nullable Object key) {
    if (cutoff != null) {
      frame.setCutoff(cutoff.owner(), key);
    }
  }

  /** Completes a row that has its first {@code known} keys. */
  private void fill(SavedRow row, int known, Frame frame) {
    for (int i = known; i < keys.length; i++) {
      row.values[order[i].index()] = keys[i].eval(frame);
    }
    materializer.save(frame, row);
  }

  private final class AllRows implements Sink {
    private final Frame frame;
    private final Sink next;
    private final SavedRow row = materializer.newRow(0, keyColumns);
    private final ExternalSort rows;

    AllRows(Frame frame, Sink next) {
      this.frame = frame;
      this.next = next;
      rows = new ExternalSort(row, order, frame.budget);
    }

    @Override
    public boolean accept() {
      fill(row, 0, frame);
      rows.add(row);
      return true;
    }

    @Override
    public void finish() {
      rows.drain(row, sorted -> materializer.replay(sorted, frame, next));
      next.finish();
    }
  }

  private final class BestRows implements Sink {
    private final Frame frame;
    private final Sink next;
    private final long limit;
    private final SavedRow row = materializer.newRow(TopK.OWN_LONGS, keyColumns);
    private final TopK best;
    private long given;

    BestRows(Frame frame, Sink next, long limit) {
      this.frame = frame;
      this.next = next;
      this.limit = limit;
      best = new TopK(row, order, limit, frame.budget);
    }

    @Override
    public boolean accept() {
      if (limit == 0) {
        return false;
      }
      int known = 0;
      if (best.isFull()) {
        int sign = 0;
        for (; sign == 0 && known < keys.length; known++) {
          SortColumn column = order[known];
          Object key = keys[known].eval(frame);
          sign = Comparisons.order(key, best.worst(column.index()));
          if (column.descending() ? sign < 0 : sign > 0) {
            return true;
          }
          row.values[column.index()] = key;
        }
        if (sign == 0) {
          return true;
        }
      }
      fill(row, known, frame);
      best.add(row);
      if (best.isFull()) {
        publishCutoff(frame, best.worst(order[0].index()));
      }
      return true;
    }

    @Override
    public void finish() {
      publishCutoff(frame, null);
      given = 0;
      best.drain(row, sorted -> materializer.replay(sorted, frame, next) && ++given < limit);
      next.finish();
    }
  }
}
