package org.kithdb.internal.cypher.execute.path;

import org.kithdb.internal.cypher.runtime.LongList;

/**
 * A breadth-first search from both ends. The start's side is kept while the start stays the same,
 * so many searches from one node share it.
 */
final class Meeting {
  static final int NO_PATH = -1;

  private final Ball near;
  private final Ball far;

  /** The nodes that both sides hold. */
  private final LongList middles = new LongList();

  private long searches;

  Meeting(Steps forward, Steps back) {
    near = new Ball(forward);
    far = new Ball(back);
  }

  /**
   * The length of the shortest path, if it is at most {@code max}. Unless paths are wanted, it
   * stops at the first.
   */
  int distance(long start, long end, int max, boolean pathsWanted) {
    searches = near.centreOn(start) ? searches + 1 : 1;
    far.restart(end);
    middles.size = 0;
    if (near.contains(end)) {
      middles.add(end);
      return near.distance(end);
    }
    while (middles.size == 0) {
      if (near.radius() + far.radius() >= max || near.rimSize() == 0 || far.rimSize() == 0) {
        return NO_PATH;
      }
      boolean growsNear = near.rimSize() <= searches * far.rimSize();
      Ball grown = growsNear ? near : far;
      Ball other = growsNear ? far : near;
      // The near side is worth growing in full only if later searches will use it.
      if (!pathsWanted && (!growsNear || searches == 1)) {
        int length = near.radius() + far.radius() + 1;
        if (grown.borders(other)) {
          return length;
        }
        if (length == max) {
          return NO_PATH;
        }
      }
      grown.grow(max);
      for (int number = grown.rimStart(); number < grown.size(); number++) {
        if (other.contains(grown.node(number))) {
          middles.add(grown.node(number));
        }
      }
    }
    return near.radius() + far.radius();
  }

  /** Visits each shortest path of the last search. Returns false if the visitor stopped it. */
  boolean visit(int length, Trails.Visitor visitor) {
    long[] edges = new long[length];
    var toStart = new Descent(near, far.steps);
    var toEnd = new Descent(far, near.steps);
    for (int i = 0; i < middles.size; i++) {
      long middle = middles.items[i];
      int before = near.distance(middle);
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
