package org.kithdb.traverse;

import java.util.Arrays;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.Scratch;

/**
 * A set of rows for marking in bulk: adding is one store, with no load and no list. A row is in the
 * set if its byte equals the current stamp, so a new stamp empties it.
 */
final class StampedRowSet {
  private static final Scratch<StampedRowSet> KIND = Scratch.of(StampedRowSet::new);

  private byte[] stamps = {};
  private byte stamp;

  private StampedRowSet() {}

  static StampedRowSet borrow(ReadTx tx, int rowLimit) {
    StampedRowSet marks = tx.borrow(KIND);
    if (marks.stamps.length < rowLimit) {
      marks.stamps = new byte[Capacity.above(rowLimit)];
    }
    if (++marks.stamp == 0) {
      Arrays.fill(marks.stamps, (byte) 0);
      marks.stamp = 1;
    }
    return marks;
  }

  void addNeighbours(EdgeCursor edges, int node) {
    byte[] stamps = this.stamps;
    byte stamp = this.stamp;
    edges.seek(node);
    for (int n; (n = edges.nextRun()) > 0; ) {
      for (int i = 0; i < n; i++) {
        stamps[edges.neighbour(i)] = stamp;
      }
    }
  }

  void remove(int row) {
    stamps[row] = 0;
  }

  boolean contains(int row) {
    return row >= 0 && row < stamps.length && stamps[row] == stamp;
  }
}
