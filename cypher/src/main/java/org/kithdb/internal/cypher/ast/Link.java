package org.kithdb.internal.cypher.ast;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;

/**
 * An edge of a bound pattern, or a chain of them.
 *
 * @param edge always new: an {@code EDGE}, or with a length, a {@code VALUE} for the list of edges
 *     from left to right
 * @param direction as seen from the left
 * @param types those allowed, without repeats; none means any
 * @param length never null for a shortest search
 * @param clause the same for links that may not share an edge
 * @param route what else a chain must match
 */
public record Link(
    Variable left,
    Variable edge,
    Variable right,
    Direction direction,
    List<String> types,
    @Nullable Length length,
    Search search,
    int clause,
    @Nullable Route route) {

  /** The same link between other nodes. */
  public Link between(Variable newLeft, Variable newRight) {
    return new Link(newLeft, edge, newRight, direction, types, length, search, clause, route);
  }

  /** The variables that the row must have before its route can be followed. */
  public Set<Variable> prerequisites() {
    Set<Variable> reads = new LinkedHashSet<>();
    if (route != null) {
      reads.addAll(route.summary().reads());
      // The whole path is tested only when it has both its ends.
      List.of(left, edge, right).forEach(reads::remove);
      route.segments().forEach(segment -> reads.addAll(segment.body().reads()));
    }
    return reads;
  }

  public Variable otherEnd(Variable end) {
    return end.equals(left) ? right : left;
  }
}
