package org.kithdb.internal.cypher.graph;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.kithdb.query.QueryException;

/**
 * The single-valued edges that a statement has deleted. Such an edge has its source's row, so its
 * successor gets the same id, and the two must never both be in use. Any other row is reused only
 * by a later transaction.
 */
public final class ReusedEdgeIds {
  private final Map<Long, Integer> order = new HashMap<>();
  private final Set<Long> stillRead = new HashSet<>();
  private int count;

  void add(long edge) {
    order.put(edge, count++);
  }

  /** How many there have been. */
  public int count() {
    return count;
  }

  /** Whether an edge was deleted after the first {@code count}. */
  public boolean isAfter(long edge, int count) {
    return order.getOrDefault(edge, -1) >= count;
  }

  /** Notes that the statement goes on to read a deleted edge. */
  public void keep(long edge) {
    stillRead.add(edge);
  }

  /** Refuses an edge that has the id of one that was kept. */
  public void requireDistinct(long edge, String type) {
    if (!stillRead.isEmpty() && stillRead.contains(edge)) {
      throw new QueryException(
          QueryException.Kind.UNSUPPORTED,
          "ReplacedRelationship",
          "A node has only one %s relationship, so a new one has the id of the one that it replaces. The query cannot also use the old one after DELETE. Take what you need from it with WITH beforehand."
              .formatted(type));
    }
  }
}
