package org.kithdb.internal.snb.bi;

import static org.kithdb.schema.Adjacency.WHOLE_GRAPH;

import java.util.BitSet;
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

  private final BitSet taken = new BitSet();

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

  /**
   * One thread's worker in the one scan of these slices. It goes on with the slice after its last
   * where it can, since what it has met lately is in its cache and not in another thread's.
   */
  ScanWorker worker(ReadTx view, RunVisitor visitor) {
    EdgeCursor entries = view.cursor(list);
    return new ScanWorker() {
      private int next;

      @Override
      public void visit(int from, int to) {
        for (int left = to - from; left > 0; left--) {
          int slice = take(next);
          read(slice, entries, visitor);
          next = slice + 1;
        }
      }
    };
  }

  /** Takes the wanted slice if it is free, and else the middle one of the longest free stretch. */
  private synchronized int take(int wanted) {
    int slice = wanted;
    if (wanted == count || taken.get(wanted)) {
      int longest = 0;
      for (int from = taken.nextClearBit(0); from < count; ) {
        int end = taken.nextSetBit(from) < 0 ? count : taken.nextSetBit(from);
        if (end - from > longest) {
          longest = end - from;
          slice = from + longest / 2;
        }
        from = taken.nextClearBit(end);
      }
    }
    taken.set(slice);
    return slice;
  }

  private void read(int slice, EdgeCursor entries, RunVisitor visitor) {
    long max = slice + 1 == count ? last : first + (slice + 1) * width - 1;
    entries.seekFrom(WHOLE_GRAPH, first + slice * width);
    int length = entries.nextRun();
    for (; length > 0 && entries.key(length - 1) <= max; length = entries.nextRun()) {
      visitor.visit(entries, length);
    }
    int within = 0;
    while (within < length && entries.key(within) <= max) {
      within++;
    }
    visitor.visit(entries, within);
  }
}
