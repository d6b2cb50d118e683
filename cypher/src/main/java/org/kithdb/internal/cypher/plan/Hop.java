package org.kithdb.internal.cypher.plan;

import org.kithdb.internal.catalog.StoredAdjacency;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;

/**
 * One direction of one relation.
 *
 * @param outward whether it goes from the edges' sources to their targets
 * @param bothWays whether the pattern has no direction
 */
public record Hop(StoredRelation relation, boolean outward, boolean bothWays) {
  public StoredNodes from() {
    return outward ? relation.source() : relation.target();
  }

  public StoredNodes to() {
    return outward ? relation.target() : relation.source();
  }

  public StoredAdjacency lists() {
    return outward ? relation.out() : relation.in();
  }

  /** How many of a triple's directions it covers. */
  int directions() {
    return relation.isUndirected() && bothWays ? 2 : 1;
  }

  /** An undirected relation's lists hold both directions, of which an arrow takes one. */
  public boolean takesOneDirection() {
    return relation.isUndirected() && !bothWays;
  }

  /** Without an arrow a loop matches once, and the outward hop has it. */
  public boolean skipsLoops() {
    return bothWays && !outward && relation.source().equals(relation.target());
  }
}
