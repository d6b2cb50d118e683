package org.kithdb.internal.cypher.execute.path;

import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.runtime.LongList;

/** Steps through the shortest paths from a node of a search to its source. */
final class PathBacktracker {
  private final SingleSourceSearch search;
  private final FilteredExpander inward;
  private final LongList chain = new LongList();

  /** The steps not taken yet, with the deepest on top, and how many edges lie before each. */
  private final LongList nodes = new LongList();

  private final LongList edges = new LongList();
  private final LongList depths = new LongList();
  private int length;

  PathBacktracker(SingleSourceSearch search, FilteredExpander inward) {
    this.search = search;
    this.inward = inward;
  }

  void begin(long node) {
    length = search.distance(node);
    assert length != SingleSourceSearch.OUTSIDE;
    nodes.size = 0;
    edges.size = 0;
    depths.size = 0;
    nodes.add(node);
    edges.add(Ids.NULL);
    depths.add(0);
  }

  /** Moves to the next path. Returns false after the last. */
  boolean next() {
    while (nodes.size > 0) {
      assert nodes.size == edges.size && nodes.size == depths.size;
      inward.frame.budget.tick();
      long node = nodes.items[--nodes.size];
      chain.size = (int) depths.items[--depths.size];
      chain.add(edges.items[--edges.size]);
      if (chain.size > length) {
        return true;
      }
      pushNearer(node, length - chain.size);
    }
    return false;
  }

  /** The current path's edge at a position, counted from its outer end. */
  long edge(int position) {
    return chain.items[position + 1];
  }

  private void pushNearer(long node, int distance) {
    int first = nodes.size;
    if (distance == 0) {
      for (inward.between(node, search.node(0), edges);
          nodes.size < edges.size;
          depths.add(chain.size)) {
        nodes.add(search.node(0));
      }
      return;
    }
    inward.from(node, nodes, edges);
    int end = nodes.size;
    nodes.size = first;
    edges.size = first;
    for (int i = first; i < end; i++) {
      if (search.distance(nodes.items[i]) == distance) {
        nodes.add(nodes.items[i]);
        edges.add(edges.items[i]);
        depths.add(chain.size);
      }
    }
  }
}
