package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.ast.Variable;

/** The ways to follow a link from an end that is settled. */
final class ExpandPlanner {
  private final MatchGraph graph;

  ExpandPlanner(MatchGraph graph) {
    this.graph = graph;
  }

  List<PlanCandidate> of(Link link, PartialPlan from, boolean optimized) {
    List<PlanCandidate> candidates = new ArrayList<>();
    for (Variable end : new LinkedHashSet<>(List.of(link.left(), link.right()))) {
      if (!from.has(end)) {
        continue;
      }
      Traversal way = graph.traversal(link, end, from.has(link.otherEnd(end)));
      if (link.length() == null) {
        candidates.add(expand(way, from));
      } else if (link.search() == Search.EVERY) {
        candidates.add(
            optimized
                    && graph.required.ignoresRepeats()
                    && !way.keepsEdge()
                    && way.length().min() <= 1
                ? reach(way, from)
                : walk(way, from));
      } else if (way.into()) {
        Optional.ofNullable(shortest(way, from)).ifPresent(candidates::add);
      }
    }
    return candidates;
  }

  private static PlanCandidate expand(Traversal way, PartialPlan from) {
    double each =
        way.hopSet().hops().stream()
                .mapToDouble(
                    hop ->
                        hop.outward() && hop.relation().isSingle()
                            ? Costs.SINGLE_HOP
                            : Costs.LIST_SEEK)
                .sum()
            + (way.hopSet().shared() == null ? 0 : 2 * Costs.LIST_SEEK);
    return candidate(new Operator.Expand(way), way, List.of(), from.rows() * each, Costs.ENTRY);
  }

  private PlanCandidate walk(Traversal way, PartialPlan from) {
    return candidate(
        new Operator.Walk(way),
        way,
        List.of(),
        from.rows() * graph.estimates.fanOut(way.link(), way.from()) * Costs.CHAIN,
        Costs.ENTRY);
  }

  private PlanCandidate reach(Traversal way, PartialPlan from) {
    List<Condition> different = graph.inequalities(way.from(), way.to());
    double search = graph.estimates.fanOut(way.link(), way.from()) * 2 * Costs.ENTRY;
    return candidate(
        new Operator.Reach(way, !different.isEmpty()),
        way,
        different,
        searches(way, from) * search + from.rows() * Costs.SINGLE_HOP,
        Costs.SINGLE_HOP);
  }

  /** The conditions on the path decide which is shortest, so it waits for all that they read. */
  private @Nullable PlanCandidate shortest(Traversal way, PartialPlan from) {
    Variable edges = way.link().edge();
    List<Condition> onPath = new ArrayList<>();
    List<Expr> tests = new ArrayList<>();
    for (Condition condition : from.pending()) {
      if (condition instanceof Condition.Test(Expr test)
          && test.reads().contains(edges)
          && !waitsForAnotherSearch(test, way.link(), from)) {
        if (!from.hasAllBut(test.reads(), edges)) {
          return null;
        }
        onPath.add(condition);
        tests.add(test);
      }
    }
    boolean lengthOnly =
        way.link().search() == Search.ONE_SHORTEST
            && way.length().min() <= 1
            && graph.conditions.stream().noneMatch(it -> graph.waitsFor(it).contains(edges))
            && (!way.keepsEdge() || graph.required.measured().contains(edges));
    return candidate(
        new Operator.Shortest(way, tests, lengthOnly),
        way,
        onPath,
        (searches(way, from) + from.rows()) * Costs.SHORTEST,
        Costs.ENTRY);
  }

  private boolean waitsForAnotherSearch(Expr test, Link link, PartialPlan from) {
    List<Link> links = graph.match.links();
    return links.subList(links.indexOf(link) + 1, links.size()).stream()
        .anyMatch(
            other ->
                other.search() != Search.EVERY
                    && !from.has(other.edge())
                    && test.reads().contains(other.edge()));
  }

  /** A search keeps what it found while its start stays the same, so the rarer end should start. */
  private double searches(Traversal way, PartialPlan from) {
    double starts = graph.estimates.distinct(way.from());
    return starts < 2 ? Math.min(1, from.rows()) : from.rows() * (2 - 1 / starts);
  }

  private static PlanCandidate candidate(
      Operator operator, Traversal way, List<Condition> absorbs, double cost, double costEach) {
    return new PlanCandidate(
        operator, List.of(way.link().edge(), way.to()), absorbs, List.of(), cost, costEach);
  }
}
