package org.kithdb.internal.cypher.execute.batch;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.runtime.NodeSet;

/**
 * Tells which of many pairs of nodes an edge joins. It searches the first node's sorted list, until
 * one node has come so often in a row that it pays to mark its neighbours in a set.
 */
final class EdgeProbe {
  /** A search costs about as much as marking and clearing so many neighbours. */
  private static final int MARKS_PER_SEARCH = 8;

  private static final int LEAST_PROBES_TO_MARK = 4;

  final Expander expander;
  private final Frame frame;
  private final LongList found = new LongList();
  private final LongList firsts = new LongList();
  private @Nullable NodeSet marks;
  private long held = Ids.NULL;
  private long heldAt;
  private long probes;
  private boolean isMarked;

  EdgeProbe(Expander.Plan hops, Frame frame) {
    this.frame = frame;
    expander = hops.open(frame.graph);
  }

  /** How many runs of equal nodes there are. */
  static int runs(long[] nodes, int count) {
    int runs = 1;
    for (int i = 1; i < count; i++) {
      runs += nodes[i] != nodes[i - 1] ? 1 : 0;
    }
    return runs;
  }

  /** Writes the places of the pairs that are joined, and returns how many. */
  int select(long[] nodes, long[] others, int count, int[] kept) {
    prefetch(nodes, count);
    int size = 0;
    for (int from = 0, to; from < count; from = to) {
      for (to = from + 1; to < count && nodes[to] == nodes[from]; ) {
        to++;
      }
      NodeSet neighbours = hold(nodes[from], to - from);
      for (int i = from; i < to; i++) {
        kept[size] = i;
        size += neighbours != null ? neighbours.bitOf(others[i]) : search(others[i]);
      }
    }
    return size;
  }

  private void prefetch(long[] nodes, int count) {
    long[] distinct = firsts.reserve(count);
    distinct[0] = nodes[0];
    int size = 1;
    for (int i = 1; i < count; i++) {
      distinct[size] = nodes[i];
      size += nodes[i] != nodes[i - 1] ? 1 : 0;
    }
    expander.prefetch(distinct, size);
  }

  private int search(long other) {
    found.size = 0;
    return Math.min(1, expander.between(held, other, found));
  }

  /** The node's neighbours, if they are marked. */
  private @Nullable NodeSet hold(long node, int moreProbes) {
    if (node != held || heldAt != frame.graph.writes()) {
      held = node;
      heldAt = frame.graph.writes();
      probes = 0;
      isMarked = false;
    }
    long before = probes;
    probes += moreProbes;
    // A degree may itself take a pass over the list, so it is asked for only as the probes double.
    if (!isMarked
        && probes >= LEAST_PROBES_TO_MARK
        && Long.highestOneBit(probes) > before
        && expander.degree(node) <= MARKS_PER_SEARCH * probes) {
      marks = marks == null ? NodeSet.borrow(frame) : marks;
      marks.clear();
      found.size = 0;
      expander.from(node, found, null);
      marks.addAll(found.items, found.size);
      isMarked = true;
    }
    return isMarked ? marks : null;
  }
}
