package org.kithdb.internal.cypher.ast;

import java.util.List;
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
 */
public record Link(
    Variable left,
    Variable edge,
    Variable right,
    Direction direction,
    List<String> types,
    @Nullable Length length,
    Search search,
    int clause) {
  public Variable otherEnd(Variable end) {
    return end.equals(left) ? right : left;
  }
}
