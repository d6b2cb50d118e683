package org.kithdb.internal.cypher.execute.path;

import org.kithdb.internal.cypher.runtime.LongList;

/**
 * A breadth-first search from both ends. The start's side is kept while the start stays the same,
 * so many searches from one node share it.
 */
final class BidirectionalSearch {
  static final int NO_PATH = -1;

  private final SingleSourceSearch near;
  private final SingleSourceSearch far;

  /** The nodes that both sides hold. */
  private final LongList middles = new LongList();

  private long searches;

  BidirectionalSearch(FilteredExpander forward, FilteredExpander back) {
    near = new SingleSourceSearch(forward);
    far = new SingleSourceSearch(back);
  }

  /**
   * The length of the shortest path, if it is at most {@code max}. Unless paths are wanted, it
   * stops at the first.
   */
  int distance(long start, long end, int max, boolean pathsWanted) {
    searches = near.startFrom(start) ? searches + 1 : 1;
    far.restart(end);
    middles.size = 0;
    if (near.contains(end)) {
      middles.add(end);
      return near.distance(end);
    }
    while (middles.size == 0) {
      if (near.depth() + far.depth() >= max || near.isExhausted() || far.isExhausted()) {
        return NO_PATH;
      }
      boolean growsNear = near.frontierSize() <= searches * far.frontierSize();
      SingleSourceSearch grown = growsNear ? near : far;
      SingleSourceSearch other = growsNear ? far : near;
      // The near side is worth growing in full only if later searches will use it.
      if (!pathsWanted && (!growsNear || searches == 1)) {
        int length = near.depth() + far.depth() + 1;
        if (grown.borders(other)) {
          return length;
        }
        if (length == max) {
          return NO_PATH;
        }
      }
      grown.advance(max);
      for (int number = grown.frontierStart(); number < grown.size(); number++) {
        if (other.contains(grown.node(number))) {
          middles.add(grown.node(number));
        }
      }
    }
    return near.depth() + far.depth();
  }

  /** Visits each shortest path of the last search. Returns false if the visitor stopped it. */
  boolean visit(int length, Trails.Visitor visitor) {
    long[] edges = new long[length];
    var toStart = new PathBacktracker(near, far.expander);
    var toEnd = new PathBacktracker(far, near.expander);
    for (int i = 0; i < middles.size; i++) {
      long middle = middles.items[i];
      int before = near.distance(middle);
      assert before + far.distance(middle) == length;
      for (toStart.begin(middle); toStart.next(); ) {
        for (toEnd.begin(middle); toEnd.next(); ) {
          for (int at = 0; at < length; at++) {
            edges[at] = at < before ? toStart.edge(before - 1 - at) : toEnd.edge(at - before);
          }
          if (!visitor.visit(far.node(0), edges, length)) {
            return false;
          }
        }
      }
    }
    return true;
  }
}
