package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.TopKCutoff;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.value.Comparisons;

/** ORDER BY. Under a LIMIT it keeps only the best rows. Rows with equal keys keep their order. */
final class Sorting implements Stage {
  private static final class Entry {
    final @Nullable Object[] keys;
    final long keyBytes;
    final long arrival;
    final RowMaterializer.Row row;

    Entry(@Nullable Object[] keys, long keyBytes, long arrival, RowMaterializer.Row row) {
      this.keys = keys;
      this.keyBytes = keyBytes;
      this.arrival = arrival;
      this.row = row;
    }
  }

  private final Evaluator[] keys;
  private final int[] signs;
  private final RowMaterializer materializer;
  private final @Nullable Paging page;
  private final @Nullable TopKCutoff cutoff;

  Sorting(Operator.Sort sort, Compiler compiler) {
    keys =
        sort.keys().stream().map(key -> compiler.expression(key.value())).toArray(Evaluator[]::new);
    signs = sort.keys().stream().mapToInt(key -> key.descending() ? -1 : 1).toArray();
    materializer = new RowMaterializer(sort.materializer());
    page = sort.page() == null ? null : new Paging(sort.page(), compiler);
    cutoff = sort.cutoff();
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    return new Run(frame, next, page == null ? Long.MAX_VALUE : page.end(frame));
  }

  private final class Run implements Sink {
    private final Frame frame;
    private final Sink next;
    private final long limit;

    /** A list until the limit is reached, and from then on a heap with the worst row on top. */
    private Collection<Entry> entries = new ArrayList<>();

    private RowMaterializer.@Nullable Row last;
    private long arrivals;

    Run(Frame frame, Sink next, long limit) {
      this.frame = frame;
      this.next = next;
      this.limit = limit;
      // A subquery's earlier run may have failed before it could finish.
      if (cutoff != null) {
        frame.setCutoff(cutoff.owner(), null);
      }
    }

    @Override
    public boolean accept() {
      if (limit == 0) {
        return false;
      }
      @Nullable Object[] values = new Object[keys.length];
      int known = 0;
      if (entries instanceof PriorityQueue<Entry> heap) {
        Entry worst = heap.element();
        int order = 0;
        for (; order == 0 && known < keys.length; known++) {
          values[known] = keys[known].eval(frame);
          order = signs[known] * Comparisons.order(values[known], worst.keys[known]);
        }
        if (order >= 0) {
          return true;
        }
        frame.budget.release(heap.remove().row.bytes + worst.keyBytes);
      }
      add(values, known);
      return true;
    }

    private void add(@Nullable Object[] values, int known) {
      long bytes = 0;
      for (int i = 0; i < keys.length; i++) {
        values[i] = i < known ? values[i] : keys[i].eval(frame);
        bytes += frame.budget.sizeOf(values[i]);
      }
      frame.budget.hold(bytes);
      last = materializer.save(frame, last);
      entries.add(new Entry(values, bytes, arrivals++, last));
      if (entries.size() == limit) {
        PriorityQueue<Entry> heap = entries instanceof PriorityQueue<Entry> it ? it : asHeap();
        if (cutoff != null) {
          frame.setCutoff(cutoff.owner(), heap.element().keys[0]);
        }
      }
    }

    private PriorityQueue<Entry> asHeap() {
      var heap = new PriorityQueue<Entry>(entries.size(), Collections.reverseOrder(this::compare));
      heap.addAll(entries);
      entries = heap;
      return heap;
    }

    private int compare(Entry left, Entry right) {
      frame.budget.tick();
      for (int i = 0; i < keys.length; i++) {
        int order = Comparisons.order(left.keys[i], right.keys[i]);
        if (order != 0) {
          return signs[i] * order;
        }
      }
      return Long.compare(left.arrival, right.arrival);
    }

    @Override
    public void finish() {
      List<Entry> sorted = new ArrayList<>(entries);
      sorted.sort(this::compare);
      entries = new ArrayList<>();
      last = null;
      if (cutoff != null) {
        frame.setCutoff(cutoff.owner(), null);
      }
      List<RowMaterializer.Row> rows = new ArrayList<>(sorted.size());
      for (Entry entry : sorted) {
        frame.budget.release(entry.keyBytes);
        rows.add(entry.row);
      }
      materializer.replay(rows, frame, next);
      next.finish();
    }
  }
}
