package org.kithdb.traverse;

import org.kithdb.ReadTx;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;

/**
 * Finds the paths with the fewest edges between two nodes of one table.
 *
 * {@snippet :
 * ShortestPaths search = ShortestPaths.over(tx, follows);
 * int hops = search.distance(alice, bob);
 * for (PathCursor paths = search.all(alice, bob); paths.next(); ) {
 *   for (int i = 0; i <= paths.length(); i++) print(paths.node(i));
 * }
 * }
 *
 * <p>The search is breadth-first from both ends. Each round takes the end with fewer edges to read
 * and looks for a meeting before it stores anything, so the last and largest level is never stored.
 */
public final class ShortestPaths {
  /** The distance between nodes that no path joins, or of which one does not exist. */
  public static final int UNREACHABLE = -1;

  private final ReadTx tx;
  private final NodeTable table;
  private final Frontier source;
  private final Frontier target;

  private ShortestPaths(ReadTx tx, Adjacency forward, Adjacency backward) {
    this.tx = tx;
    table = forward.neighbours();
    source = new Frontier(tx, forward);
    target = new Frontier(tx, backward);
  }

  /** Prepares searches that follow a relation in the direction of its edges, if they have one. */
  public static ShortestPaths over(ReadTx tx, Relation relation) {
    return over(tx, relation.out(), relation.in());
  }

  /** Prepares searches along {@code forward}, whose edges {@code backward} holds reversed. */
  public static ShortestPaths over(ReadTx tx, Adjacency forward, Adjacency backward) {
    if (!forward.neighbours().equals(backward.neighbours())) {
      throw new IllegalArgumentException(
          "A path stays in one table, but these lists lead to %s and to %s."
              .formatted(forward.neighbours().name(), backward.neighbours().name()));
    }
    return new ShortestPaths(tx, forward, backward);
  }

  /** The number of edges on a shortest path, or {@link #UNREACHABLE}. */
  public int distance(int from, int to) {
    if (!start(from, to, false)) {
      return UNREACHABLE;
    }
    if (from == to) {
      return 0;
    }
    while (canMeet()) {
      Frontier side = cheaperSide();
      if (side.touches(opposite(side).reached)) {
        return source.depth() + target.depth() + 1;
      }
      side.advanceFully();
    }
    return UNREACHABLE;
  }

  /**
   * Every shortest path, valid until the next search. Paths that differ only in parallel edges
   * count as one. They are produced one by one, as there can be exponentially many.
   */
  public PathCursor all(int from, int to) {
    if (!start(from, to, true)) {
      return PathCursor.empty(source, target);
    }
    if (from == to) {
      return PathCursor.throughLastLevel(source, source, target);
    }
    while (canMeet()) {
      Frontier side = cheaperSide();
      if (side.advanceInto(opposite(side).reached)) {
        return PathCursor.throughLastLevel(side, source, target);
      }
      side.advanceFully();
    }
    return PathCursor.empty(source, target);
  }

  private boolean start(int from, int to, boolean withParents) {
    if (!tx.exists(table, from) || !tx.exists(table, to)) {
      return false;
    }
    source.start(from, withParents);
    target.start(to, withParents);
    return true;
  }

  private boolean canMeet() {
    return !source.isExhausted() && !target.isExhausted();
  }

  private Frontier cheaperSide() {
    return source.isCheaperThan(target) ? source : target;
  }

  private Frontier opposite(Frontier side) {
    return side == source ? target : source;
  }
}
