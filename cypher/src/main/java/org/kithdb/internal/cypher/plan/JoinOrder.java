package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Variable;

/**
 * Finds the cheapest order in which to match a pattern, by dynamic programming over the sets of
 * settled variables. Of each size of set only the cheapest few go on, so large patterns plan
 * quickly.
 */
final class JoinOrder {
  /** Patterns with more nodes and links are planned greedily. */
  static final int SEARCHED_WIDELY = 40;

  private static final int BEAM = 24;

  private record Key(Set<Variable> missing, boolean cut) {}

  private final MatchGraph graph;
  private final AccessPaths access;
  private final ExpandPlanner expandPlanner;
  private final List<DerivedListMatch> listMatches;
  private final boolean optimized;
  private double finalRows;

  JoinOrder(MatchGraph graph, Statistics statistics, boolean optimized) {
    this.graph = graph;
    this.optimized = optimized;
    access = new AccessPaths(graph, optimized);
    expandPlanner = new ExpandPlanner(graph);
    listMatches = optimized ? DerivedListMatcher.find(graph, statistics.layout) : List.of();
  }

  List<Planned> plan(double incoming) {
    List<Variable> variables = graph.match.defines();
    finalRows = incoming * growth(variables, graph.conditions);
    int beam = variables.size() > SEARCHED_WIDELY ? 1 : BEAM;
    TreeMap<Integer, Map<Key, PartialPlan>> byMissing = new TreeMap<>();
    keep(
        filtered(
            new PartialPlan(List.of(), Set.copyOf(variables), graph.conditions, incoming, 1, 0),
            List.of()),
        byMissing);
    while (true) {
      Map.Entry<Integer, Map<Key, PartialPlan>> level = byMissing.pollLastEntry();
      Stream<PartialPlan> partials = level.getValue().values().stream();
      if (level.getKey() == 0) {
        return partials.min(Comparator.comparingDouble(PartialPlan::cost)).orElseThrow().plan();
      }
      for (PartialPlan partial :
          partials
              .sorted(Comparator.comparingDouble(it -> it.cost() + it.rows() * Costs.LIST_SEEK))
              .limit(beam)
              .toList()) {
        for (PlanCandidate candidate :
            optimized ? candidates(partial) : List.of(asWritten(partial))) {
          keep(after(partial, candidate), byMissing);
        }
      }
    }
  }

  private static void keep(PartialPlan partial, Map<Integer, Map<Key, PartialPlan>> byMissing) {
    byMissing
        .computeIfAbsent(partial.missing().size(), _ -> new LinkedHashMap<>())
        .merge(
            new Key(partial.missing(), partial.share() < 1),
            partial,
            (old, other) -> old.cost() <= other.cost() ? old : other);
  }

  private List<PlanCandidate> candidates(PartialPlan from) {
    List<PlanCandidate> candidates = new ArrayList<>();
    for (Link link : graph.match.links()) {
      if (!from.has(link.edge())) {
        candidates.addAll(expandPlanner.of(link, from, true));
        candidates.addAll(access.edgeSeeks(link, from));
      }
    }
    for (Variable node : graph.match.nodes()) {
      if (!from.has(node)) {
        candidates.add(access.scan(node));
        candidates.addAll(access.seeks(node, from));
      }
    }
    for (DerivedListMatch listMatch : listMatches) {
      Optional.ofNullable(listMatch.candidate(from, graph)).ifPresent(candidates::add);
    }
    return candidates;
  }

  private PlanCandidate asWritten(PartialPlan from) {
    return graph.match.links().stream()
        .filter(link -> !from.has(link.edge()))
        .flatMap(link -> expandPlanner.of(link, from, false).stream())
        .findFirst()
        .orElseGet(
            () ->
                access.scan(
                    graph.match.nodes().stream()
                        .filter(node -> !from.has(node))
                        .findFirst()
                        .orElseThrow()));
  }

  private PartialPlan after(PartialPlan from, PlanCandidate candidate) {
    Set<Variable> missing = new HashSet<>(from.missing());
    List<Variable> assigned = candidate.assigns().stream().filter(missing::remove).toList();
    double all =
        from.all() * growth(assigned, candidate.absorbs()) * growth(List.of(), candidate.seeks());
    double share = from.share();
    if (candidate.operator() instanceof Operator.Batched scan && scan.cutoff() != null) {
      // Each list or index is read only until its keys fall behind the top-k's.
      share =
          Math.min(share, (4 * scan.cutoff().rows() + from.rows() * finalRows / all) / finalRows);
    }
    List<Condition> pending = new ArrayList<>(from.pending());
    pending.removeAll(candidate.absorbs());
    List<Planned> plan = new ArrayList<>(from.plan());
    plan.add(new Planned(candidate.operator(), all * share));
    return filtered(
        new PartialPlan(
            plan,
            missing,
            pending,
            all,
            share,
            from.cost() + candidate.cost() + all * share * candidate.costEach()),
        candidate.seeks());
  }

  /** Adds every condition that can be tested now, the cheapest first. */
  private PartialPlan filtered(PartialPlan from, List<Condition> counted) {
    List<Planned> plan = new ArrayList<>(from.plan());
    List<Condition> pending = new ArrayList<>();
    List<Condition> ready = new ArrayList<>();
    for (Condition condition : from.pending()) {
      (Collections.disjoint(graph.waitsFor(condition), from.missing()) ? ready : pending)
          .add(condition);
    }
    if (optimized) {
      ready.sort(Comparator.comparingDouble(graph.estimates::cost));
    }
    double all = from.all();
    double cost = from.cost();
    for (Condition condition : ready) {
      cost += all * from.share() * graph.estimates.cost(condition);
      all *= counted.contains(condition) ? 1 : graph.estimates.share(condition);
      plan.add(new Planned(new Operator.Filter(condition), all * from.share()));
    }
    return new PartialPlan(plan, from.missing(), pending, all, from.share(), cost);
  }

  /** The factor by which settling some variables and testing some conditions changes the rows. */
  private double growth(List<Variable> assigned, List<Condition> tested) {
    double factor = 1;
    for (Variable variable : assigned) {
      factor *=
          variable.kind() == Variable.Kind.NODE
              ? graph.estimates.count(variable)
              : graph.estimates.share(
                  graph.match.links().stream()
                      .filter(link -> link.edge().equals(variable))
                      .findFirst()
                      .orElseThrow());
    }
    for (Condition condition : tested) {
      factor *= graph.estimates.share(condition);
    }
    return factor;
  }
}
