package org.kithdb.internal.algorithm;

import java.util.Comparator;
import org.kithdb.Direction;

/**
 * How a search got to a node: from which other, along what type of edge and which way, and how far
 * from its start that is.
 */
public record TreeEdge(int from, int to, String edge, Direction direction, double distance) {
  private static final Comparator<TreeEdge> PREFERENCE =
      Comparator.comparingInt(TreeEdge::from)
          .thenComparing(TreeEdge::edge)
          .thenComparing(TreeEdge::direction);

  /** Chooses between two equally good ways to a node, whichever was found first. */
  static TreeEdge preferred(TreeEdge one, TreeEdge other) {
    return PREFERENCE.compare(one, other) <= 0 ? one : other;
  }
}
