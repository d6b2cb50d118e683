package org.kithdb.traverse;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.schema.Adjacency;

/** One end of a breadth-first search: the nodes that it has reached, level by level. */
final class Frontier {
  final RowSet reached;
  final Parents parents;

  private final ReadTx tx;
  private final Adjacency adjacency;
  private final EdgeCursor edges;
  private int levelStart;
  private int depth;

  /** The edges that leave the last level's nodes, of those before {@link #costed}. */
  private long cost;

  private int costed;

  Frontier(ReadTx tx, Adjacency adjacency) {
    this.tx = tx;
    this.adjacency = adjacency;
    edges = tx.cursor(adjacency);
    reached = RowSet.borrow(tx, adjacency.neighbours());
    parents = Parents.borrow(tx);
  }

  void start(int root, boolean withParents) {
    int rowLimit = tx.rowLimit(adjacency.neighbours());
    reached.reset(rowLimit);
    reached.add(root);
    if (withParents) {
      parents.reset(rowLimit, root);
    }
    levelStart = 0;
    depth = 0;
    cost = 0;
    costed = 0;
  }

  /** Where in {@link #reached} the last level begins. */
  int levelStart() {
    return levelStart;
  }

  int depth() {
    return depth;
  }

  /** Whether the search from this end has nowhere left to go. */
  boolean isExhausted() {
    return levelStart == reached.size();
  }

  /**
   * Whether no more edges leave this last level than the other's. Counts only as far as it must.
   */
  boolean isCheaperThan(Frontier other) {
    while (true) {
      Frontier lower = cost <= other.cost ? this : other;
      if (lower.costed == lower.reached.size()) {
        return cost <= other.cost;
      }
      lower.cost += tx.degree(lower.adjacency, lower.reached.row(lower.costed++));
    }
  }

  /** Whether an edge leads from the last level into {@code goal}. */
  boolean touches(RowSet goal) {
    for (int at = levelStart; at < reached.size(); at++) {
      edges.seek(reached.row(at));
      for (int n; (n = edges.nextRun()) > 0; ) {
        for (int i = 0; i < n; i++) {
          if (goal.contains(edges.neighbour(i))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Adds, with their parents, a level of only the nodes in {@code goal}, if it has any. */
  boolean advanceInto(RowSet goal) {
    int levelEnd = reached.size();
    parents.startLevel();
    for (int at = levelStart; at < levelEnd; at++) {
      int node = reached.row(at);
      edges.seek(node);
      for (int n; (n = edges.nextRun()) > 0; ) {
        for (int i = 0; i < n; i++) {
          if (goal.contains(edges.neighbour(i))) {
            reach(edges.neighbour(i), node);
          }
        }
      }
    }
    if (reached.size() == levelEnd) {
      return false;
    }
    levelStart = levelEnd;
    depth++;
    return true;
  }

  /** Adds the whole next level. */
  void advance(boolean withParents) {
    int levelEnd = reached.size();
    parents.startLevel();
    for (int at = levelStart; at < levelEnd; at++) {
      if (withParents) {
        reachNeighbours(reached.row(at));
      } else {
        reached.addNeighbours(edges, reached.row(at));
      }
    }
    levelStart = levelEnd;
    depth++;
    cost = 0;
    costed = levelStart;
  }

  private void reachNeighbours(int node) {
    edges.seek(node);
    for (int n; (n = edges.nextRun()) > 0; ) {
      for (int i = 0; i < n; i++) {
        reach(edges.neighbour(i), node);
      }
    }
  }

  private void reach(int node, int from) {
    if (reached.add(node)) {
      parents.addFirst(node, from);
    } else {
      parents.addAnother(node, from);
    }
  }
}
