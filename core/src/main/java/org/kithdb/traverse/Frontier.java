package org.kithdb.traverse;

import org.jspecify.annotations.Nullable;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.search.BreadthFirstSearch;
import org.kithdb.schema.Adjacency;

/** One end of a breadth-first search: the nodes that it has reached, level by level. */
final class Frontier extends BreadthFirstSearch {
  final RowSet reached;
  final Parents parents;

  private final ReadTx tx;
  private final Adjacency adjacency;
  private final EdgeCursor edges;
  private boolean withParents;

  /** While it is set, only its nodes are visited. */
  private @Nullable RowSet goal;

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
    this.withParents = withParents;
    resetLevels();
    cost = 0;
    costed = 0;
  }

  @Override
  public int size() {
    return reached.size();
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
    for (int at = frontierStart(); at < reached.size(); at++) {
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
    assert withParents && !isExhausted();
    parents.startLevel();
    this.goal = goal;
    advance(Integer.MAX_VALUE);
    this.goal = null;
    if (isExhausted()) {
      dropEmptyLevel();
      return false;
    }
    return true;
  }

  /** Adds the whole next level. */
  void advanceFully() {
    assert !isExhausted();
    parents.startLevel();
    advance(Integer.MAX_VALUE);
    cost = 0;
    costed = frontierStart();
  }

  @Override
  protected void expand(int number) {
    int node = reached.row(number);
    if (goal != null) {
      reachNeighboursIn(goal, node);
    } else if (withParents) {
      reachNeighbours(node);
    } else {
      reached.addNeighbours(edges, node);
    }
  }

  private void reachNeighboursIn(RowSet goal, int node) {
    edges.seek(node);
    for (int n; (n = edges.nextRun()) > 0; ) {
      for (int i = 0; i < n; i++) {
        if (goal.contains(edges.neighbour(i))) {
          reach(edges.neighbour(i), node);
        }
      }
    }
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
