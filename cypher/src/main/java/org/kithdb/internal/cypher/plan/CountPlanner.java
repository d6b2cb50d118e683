package org.kithdb.internal.cypher.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.kithdb.Direction;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Variable;

/** The ways to count a part of a pattern that nothing reads, from stored counts and degrees. */
final class CountPlanner {
  private final MatchGraph graph;
  private final boolean ignoresRepeats;

  CountPlanner(MatchGraph graph) {
    this.graph = graph;
    ignoresRepeats = graph.required.ignoresRepeats();
  }

  /** In place of a candidate, if that one's new nodes and edges are only counted. */
  Optional<PlanCandidate> insteadOf(PlanCandidate candidate, PartialPlan from) {
    Operator.Count count =
        switch (candidate.operator()) {
          case Operator.Scan scan when isAlone(scan.node(), candidate) ->
              new Operator.NodeCount(scan, ignoresRepeats);
          case Operator.Expand expand when isUnread(expand.traversal()) ->
              new Operator.Degree(expand.traversal(), ignoresRepeats);
          default -> null;
        };
    return Optional.ofNullable(count)
        .map(it -> candidate(it, candidate.assigns(), candidate.absorbs(), from));
  }

  /** For a link with neither end settled. */
  Optional<PlanCandidate> edges(Link link, PartialPlan from) {
    if (link.length() != null || link.left().equals(link.right())) {
      return Optional.empty();
    }
    Traversal way = graph.traversal(link, link.left(), false);
    if (!isUnread(way) || !graph.isUnread(way.from(), List.of()) || !isStored(way.hopSet())) {
      return Optional.empty();
    }
    return Optional.of(
        candidate(
            new Operator.EdgeCount(way, ignoresRepeats),
            List.of(link.left(), link.edge(), link.right()),
            List.of(),
            from));
  }

  private boolean isAlone(Variable node, PlanCandidate scan) {
    return graph.isUnread(node, scan.absorbs())
        && graph.match.links().stream().noneMatch(link -> MatchGraph.touches(link, node));
  }

  private boolean isUnread(Traversal way) {
    return !way.into() && !way.keepsEdge() && graph.isUnread(way.to(), List.of());
  }

  /** No count is stored of loops, nor of the shared edges between two tables. */
  private boolean isStored(HopSet hopSet) {
    SharedHop shared = hopSet.shared();
    Set<StoredNodes> all = graph.statistics.layout.tables;
    return hopSet.hops().stream().noneMatch(hop -> hop.skipsLoops() || hop.directions() > 1)
        && (shared == null
            || (shared.direction() != Direction.BOTH
                && shared.from().containsAll(all)
                && shared.to().containsAll(all)));
  }

  private static PlanCandidate candidate(
      Operator.Count count, List<Variable> assigns, List<Condition> absorbs, PartialPlan from) {
    return new PlanCandidate(count, assigns, absorbs, List.of(), from.rows() * Costs.ENTRY, 0);
  }
}
