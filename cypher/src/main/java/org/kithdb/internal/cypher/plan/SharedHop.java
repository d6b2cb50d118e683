package org.kithdb.internal.cypher.plan;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.kithdb.Direction;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;

/**
 * The part of the {@link SharedEdges} that a link may take from one of its ends. Which tables those
 * join can change with any write, so it may lead from any of its first tables to any of its last.
 *
 * @param types none for all
 */
public record SharedHop(
    SharedEdges table,
    List<EdgeType> types,
    Direction direction,
    Set<StoredNodes> from,
    Set<StoredNodes> to) {
  /** The number of the edges of its types, between whichever tables. */
  public long count(long version) {
    return types.isEmpty()
        ? table.count(version)
        : types.stream().mapToLong(type -> type.count(version)).sum();
  }

  boolean overlaps(SharedHop other) {
    return types.isEmpty() || other.types.isEmpty() || !Collections.disjoint(types, other.types);
  }
}
