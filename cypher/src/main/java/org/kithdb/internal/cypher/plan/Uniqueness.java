package org.kithdb.internal.cypher.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;

/**
 * Tells when a match, planned from a single row, gives no two rows that agree on some variables.
 */
final class Uniqueness {
  private Uniqueness() {}

  static boolean holds(
      Step.Match match, List<Planned> plan, List<Variable> keys, Statistics statistics) {
    Set<Variable> determined = new HashSet<>(keys);
    determined.addAll(match.known());
    for (Planned planned : plan) {
      switch (planned.operator()) {
        case Operator.Seek seek when findsOne(seek) -> determined.add(seek.node());
        // It gives each end once, whichever chains lead there.
        case Operator.Reach reach -> determined.add(reach.traversal().link().edge());
        default -> {}
      }
    }
    for (int before = 0; before < determined.size(); ) {
      before = determined.size();
      match.links().forEach(link -> spread(link, determined, statistics));
    }
    return determined.containsAll(match.defines());
  }

  private static boolean findsOne(Operator.Seek seek) {
    return seek.unkeyed().isEmpty()
        && !seek.isList()
        && seek.keys().size() == 1
        && seek.value().reads().stream().allMatch(it -> it.kind() == Variable.Kind.PARAMETER);
  }

  /** An edge with an arrow determines its ends, and a node its single-valued edge. */
  private static void spread(Link link, Set<Variable> determined, Statistics statistics) {
    if (link.length() != null || link.direction() == Direction.BOTH) {
      return;
    }
    boolean isForward = link.direction() == Direction.OUT;
    HopSet outward = HopSet.of(statistics, link, isForward);
    if (determined.contains(link.edge())
        || (determined.contains(isForward ? link.left() : link.right()) && outward.isSingle())) {
      determined.addAll(List.of(link.left(), link.edge(), link.right()));
    }
  }
}
