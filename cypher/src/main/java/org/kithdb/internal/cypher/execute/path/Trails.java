package org.kithdb.internal.cypher.execute.path;

import java.util.HashSet;
import java.util.Set;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.graph.Trail;
import org.kithdb.internal.cypher.runtime.LongList;

/** Visits, depth first, the chains from a node that repeat no edge. It uses no Java stack. */
final class Trails {
  @FunctionalInterface
  interface Visitor {
    /** Takes a chain, whose edges are the first {@code length}. Returns false to stop. */
    boolean visit(long end, long[] edges, int length);
  }

  /** Further than this, a set finds a repeated edge faster than a search does. */
  private static final int SEARCHED_DEPTH = 32;

  private final FilteredExpander expander;

  /** The steps not taken yet, with the deepest on top, and where each depth's begin. */
  private final LongList nodes = new LongList();

  private final LongList edges = new LongList();
  private final LongList starts = new LongList();
  private final LongList chain = new LongList();
  private final LongList chainEnds = new LongList();
  private final Set<Long> deepEdges = new HashSet<>();

  /** As much of the chain as {@link #current} has been asked for. */
  private Trail shared = Trail.at(Ids.NULL);

  Trails(FilteredExpander expander) {
    this.expander = expander;
  }

  /** Returns false if the visitor stopped it. */
  boolean visit(long start, int min, int max, Visitor visitor) {
    nodes.size = 0;
    edges.size = 0;
    starts.size = 0;
    chain.size = 0;
    chainEnds.size = 0;
    shared = Trail.at(start);
    deepEdges.clear();
    if (min == 0 && max >= 0 && !visitor.visit(start, chain.items, 0)) {
      return false;
    }
    if (max > 0) {
      descend(start);
    }
    while (starts.size > 0) {
      assert nodes.size == edges.size && chain.size == starts.size - 1;
      if (nodes.size == starts.items[starts.size - 1]) {
        if (--starts.size > 0) {
          pop();
        }
        continue;
      }
      long node = nodes.items[--nodes.size];
      long edge = edges.items[--edges.size];
      expander.frame.budget.tick();
      if (push(edge, node)) {
        if (chain.size >= min && !visitor.visit(node, chain.items, chain.size)) {
          return false;
        }
        if (chain.size < max) {
          descend(node);
        } else {
          pop();
        }
      }
    }
    return true;
  }

  /** The chain being visited, to keep. It costs only the edges that no earlier one had. */
  Trail current() {
    for (int i = shared.length(); i < chain.size; i++) {
      shared = shared.extend(chain.items[i], chainEnds.items[i]);
    }
    return shared;
  }

  private void descend(long node) {
    starts.add(nodes.size);
    expander.from(node, nodes, edges);
    expander.frame.budget.require(4L * Long.BYTES * nodes.size);
  }

  private boolean push(long edge, long end) {
    for (int i = Math.min(chain.size, SEARCHED_DEPTH) - 1; i >= 0; i--) {
      if (chain.items[i] == edge) {
        return false;
      }
    }
    if (chain.size >= SEARCHED_DEPTH && !deepEdges.add(edge)) {
      return false;
    }
    chain.add(edge);
    chainEnds.add(end);
    return true;
  }

  private void pop() {
    if (shared.length() == chain.size) {
      shared = shared.previous();
    }
    chainEnds.size--;
    if (--chain.size >= SEARCHED_DEPTH) {
      deepEdges.remove(chain.items[chain.size]);
    }
  }
}
