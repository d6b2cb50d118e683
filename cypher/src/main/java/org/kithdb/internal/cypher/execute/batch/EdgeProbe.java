package org.kithdb.internal.cypher.execute.batch;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.runtime.NodeSet;
import org.kithdb.internal.cypher.vector.Bits;

/**
 * Tells which of many pairs of nodes an edge joins. It searches the first node's sorted list, until
 * one node has come so often in a row that it pays to mark its neighbours in a set.
 */
final class EdgeProbe {
  /** A search costs about as much as marking and clearing so many neighbours. */
  private static final int MARKS_PER_SEARCH = 4;

  private static final int LEAST_PROBES_TO_MARK = 8;

  final Expander expander;
  private final Frame frame;
  private final LongList found = new LongList();
  private @Nullable NodeSet marks;
  private long held = Ids.NULL;
  private long heldAt;
  private long probes;
  private boolean isMarked;

  /** The pairs that are left to searches, and their places. */
  private final LongList sought = new LongList();

  private final LongList soughtOthers = new LongList();
  private int[] places = {};
  private int[] answers = {};

  EdgeProbe(Expander.Plan hops, Frame frame) {
    this.frame = frame;
    expander = hops.open(frame.graph);
  }

  /** How many runs of equal nodes there are. */
  static int runs(long[] nodes, int count) {
    int runs = 1;
    for (int i = 1; i < count; i++) {
      runs += (int) Bits.isNotZero(nodes[i] ^ nodes[i - 1]);
    }
    return runs;
  }

  /** Writes the places of the pairs that are joined, and returns how many. */
  int select(long[] nodes, long[] others, int count, int[] kept) {
    if (places.length < count) {
      places = new int[2 * count];
      answers = new int[2 * count];
    }
    HopCursor hop = expander.onlyHop();
    if (hop != null && hop.isSingle) {
      hop.joins(nodes, others, count, kept);
    } else {
      markOrSearch(nodes, others, count, kept);
    }
    int size = 0;
    for (int i = 0; i < count; i++) {
      int isJoined = kept[i];
      kept[size] = i;
      size += isJoined;
    }
    return size;
  }

  private void markOrSearch(long[] nodes, long[] others, int count, int[] kept) {
    int left = 0;
    for (int from = 0, to; from < count; from = to) {
      to = endOfRun(nodes, from, count);
      NodeSet neighbours = hold(nodes[from], to - from);
      for (int i = from; neighbours != null && i < to; i++) {
        kept[i] = neighbours.bitOf(others[i]);
      }
      for (int i = from; neighbours == null && i < to; i++) {
        places[left++] = i;
      }
    }
    search(nodes, others, left, kept);
  }

  private static int endOfRun(long[] nodes, int from, int count) {
    int to = from + 1;
    while (to < count && nodes[to] == nodes[from]) {
      to++;
    }
    return to;
  }

  private void search(long[] nodes, long[] others, int count, int[] joined) {
    long[] firsts = sought.reserve(count);
    long[] seconds = soughtOthers.reserve(count);
    for (int i = 0; i < count; i++) {
      firsts[i] = nodes[places[i]];
      seconds[i] = others[places[i]];
    }
    HopCursor hop = expander.onlyHop();
    if (hop != null) {
      hop.joins(firsts, seconds, count, answers);
    } else {
      expander.prefetch(firsts, count);
      for (int i = 0; i < count; i++) {
        found.size = 0;
        answers[i] = Math.min(1, expander.between(firsts[i], seconds[i], found));
      }
    }
    for (int i = 0; i < count; i++) {
      joined[places[i]] = answers[i];
    }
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
