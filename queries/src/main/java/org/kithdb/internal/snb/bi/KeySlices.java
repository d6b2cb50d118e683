package org.kithdb.internal.snb.bi;

import static org.kithdb.schema.Adjacency.WHOLE_GRAPH;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.schema.Adjacency;

/**
 * A range of keys in a whole-graph list, cut into slices of equal width for the threads of a
 * {@linkplain ReadTx#scan scan} to share.
 *
 * {@snippet :
 * KeySlices may = KeySlices.of(tx, ordersByTime, firstOfMay, firstOfJune);
 * Tally orders = Tally.scan(tx, shops, may.count(), (view, own) -> may.worker(view, (run, n) -> {
 *   for (int i = 0; i < n; i++) own.add(run.intField(shop, i), 1);
 * }));
 * }
 */
final class KeySlices {
  private static final int MOST_SLICES = 128;

  private final Adjacency list;
  private final long first;
  private final long last;

  /** Unsigned, as two keys may lie further apart than a long can say. */
  private final long width;

  private final int count;

  /** What one thread does with the entries of its slices. */
  @FunctionalInterface
  interface RunVisitor {
    /** Reads the entries of the cursor's run from 0 up to {@code length}. */
    void visit(EdgeCursor run, int length);
  }

  private KeySlices(Adjacency list, long first, long last) {
    this.list = list;
    this.first = first;
    this.last = last;
    width = Long.divideUnsigned(last - first, MOST_SLICES) + 1;
    count = first > last ? 0 : (int) Long.divideUnsigned(last - first, width) + 1;
  }

  /** Slices the entries whose keys lie from {@code from} up to, but not including, {@code to}. */
  static KeySlices of(ReadTx tx, Adjacency list, long from, long to) {
    EdgeCursor entries = tx.cursor(list);
    entries.seekFrom(WHOLE_GRAPH, from);
    long first = entries.next() ? entries.key() : Long.MAX_VALUE;
    entries.seekBelow(WHOLE_GRAPH, to);
    long last = entries.previous() ? entries.key() : Long.MIN_VALUE;
    return new KeySlices(list, first, last);
  }

  /** The number of slices, which is the size of the scan. */
  int count() {
    return count;
  }

  /** One thread's worker, which hands the entries of its slices to {@code visitor}. */
  ScanWorker worker(ReadTx view, RunVisitor visitor) {
    EdgeCursor entries = view.cursor(list);
    return (from, to) -> {
      long max = to == count ? last : first + to * width - 1;
      entries.seekFrom(WHOLE_GRAPH, first + from * width);
      int length = entries.nextRun();
      for (; length > 0 && entries.key(length - 1) <= max; length = entries.nextRun()) {
        visitor.visit(entries, length);
      }
      int within = 0;
      while (within < length && entries.key(within) <= max) {
        within++;
      }
      visitor.visit(entries, within);
    };
  }
}
