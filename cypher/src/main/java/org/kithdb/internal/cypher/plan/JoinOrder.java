package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.kithdb.internal.cypher.ast.Expr;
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
  private static final double LEAST_DROPPED = 0.05;

  /**
   * Plans that differ in these leave different work to do, so the cheaper may not be the better.
   */
  private record Key(Set<Variable> missing, boolean cut, boolean weighted, boolean scansEdges) {}

  private final MatchGraph graph;
  private final AccessPaths access;
  private final ExpandPlanner expandPlanner;
  private final CountPlanner countPlanner;
  private final List<DerivedListMatch> listMatches;
  private final boolean optimized;
  private double finalRows;

  JoinOrder(MatchGraph graph, Statistics statistics, boolean optimized) {
    this.graph = graph;
    this.optimized = optimized;
    access = new AccessPaths(graph, optimized);
    expandPlanner = new ExpandPlanner(graph);
    countPlanner = new CountPlanner(graph);
    listMatches = optimized ? DerivedListCoverage.find(graph, statistics.layout) : List.of();
  }

  List<Planned> plan(double incoming) {
    List<Variable> variables = graph.match.defines();
    finalRows = incoming * growth(variables, Set.of(), graph.conditions);
    int beam = variables.size() > SEARCHED_WIDELY ? 1 : BEAM;
    TreeMap<Integer, Map<Key, PartialPlan>> byMissing = new TreeMap<>();
    keep(
        filtered(
            new PartialPlan(
                List.of(), Set.copyOf(variables), graph.conditions, incoming, 1, 1, Map.of(), 0),
            List.of()),
        byMissing);
    while (true) {
      Map.Entry<Integer, Map<Key, PartialPlan>> level = byMissing.pollLastEntry();
      Stream<PartialPlan> partials = level.getValue().values().stream();
      if (level.getKey() == 0) {
        return withRecheck(partials.min(Comparator.comparingDouble(this::totalCost)).orElseThrow());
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

  /** With that of the later steps, which read each row, and likely its properties. */
  private double totalCost(PartialPlan whole) {
    double cost = whole.cost() + whole.rows() * Costs.ENTRY;
    for (Variable entity : graph.required.variables()) {
      cost += whole.misses(entity, whole.rows()) * graph.estimates.missCost(entity);
    }
    return cost;
  }

  private static List<Planned> withRecheck(PartialPlan whole) {
    List<Planned> plan = new ArrayList<>(whole.plan());
    List<Expr> deferring = new ArrayList<>();
    for (Planned planned : plan) {
      if (planned.operator() instanceof Operator.Filter(Condition.Test(Expr test), boolean defers)
          && defers) {
        deferring.add(test);
      }
    }
    if (!deferring.isEmpty()) {
      plan.add(new Planned(new Operator.Recheck(deferring), whole.rows()));
    }
    return plan;
  }

  private static void keep(PartialPlan partial, Map<Integer, Map<Key, PartialPlan>> byMissing) {
    byMissing
        .computeIfAbsent(partial.missing().size(), _ -> new LinkedHashMap<>())
        .merge(
            new Key(
                partial.missing(),
                partial.share() < 1,
                partial.weight() > 1,
                partial.plan().stream().anyMatch(it -> it.operator() instanceof Operator.EdgeScan)),
            partial,
            (old, other) -> old.cost() <= other.cost() ? old : other);
  }

  private List<PlanCandidate> candidates(PartialPlan from) {
    List<PlanCandidate> candidates = new ArrayList<>();
    for (Link link : graph.match.links()) {
      if (!from.has(link.edge())) {
        candidates.addAll(expandPlanner.of(link, from, true));
        candidates.addAll(access.edgeSeeks(link, from));
        if (!from.has(link.left()) && !from.has(link.right())) {
          countPlanner
              .edges(link, from)
              .or(() -> expandPlanner.scan(link))
              .ifPresent(candidates::add);
        }
      }
    }
    for (Variable node : graph.match.nodes()) {
      if (!from.has(node)) {
        candidates.add(access.scan(node));
        candidates.addAll(access.seeks(node, from));
        candidates.addAll(
            expandPlanner.intersections(
                node, from, link -> growth(List.of(node, link.edge()), from.missing(), List.of())));
      }
    }
    for (DerivedListMatch listMatch : listMatches) {
      Optional.ofNullable(listMatch.candidate(from, graph)).ifPresent(candidates::add);
    }
    candidates.replaceAll(it -> countPlanner.insteadOf(it, from).orElse(it));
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
    double growth =
        growth(assigned, from.missing(), candidate.absorbs()) * share(candidate.seeks());
    double all = from.all() * growth;
    double share = from.share();
    Operator operator = candidate.operator();
    if (operator instanceof Operator.Batched scan && scan.cutoff() != null) {
      // Each list or index is read only until its keys fall behind the top-k's.
      share =
          Math.min(share, (4 * scan.cutoff().rows() + from.rows() * finalRows / all) / finalRows);
    }
    double weight = from.weight() * (operator instanceof Operator.Count ? Math.max(1, growth) : 1);
    double rows = all * share / weight;
    Map<Variable, Double> jumps = new HashMap<>(from.jumps());
    assigned.forEach(it -> jumps.put(it, isInOrder(it, operator) ? from.rows() : rows));
    List<Condition> pending = new ArrayList<>(from.pending());
    pending.removeAll(candidate.absorbs());
    List<Planned> plan = new ArrayList<>(from.plan());
    plan.add(new Planned(operator, rows));
    double read = rows;
    for (Link link : graph.match.links()) {
      read *= assigned.contains(link.edge()) ? graph.estimates.overread(link, assigned) : 1;
    }
    double cost = from.cost() + candidate.cost() + read * candidate.costEach();
    return filtered(
        new PartialPlan(plan, missing, pending, all, share, weight, jumps, cost),
        candidate.seeks());
  }

  private static boolean isInOrder(Variable entity, Operator operator) {
    return operator instanceof Operator.Scan
        || (operator instanceof Operator.EdgeScan scan && scan.link().edge().equals(entity));
  }

  /** Adds every condition that can be tested now, first those that drop the most for their cost. */
  private PartialPlan filtered(PartialPlan from, List<Condition> counted) {
    List<Planned> plan = new ArrayList<>(from.plan());
    List<Condition> pending = new ArrayList<>();
    List<Condition> ready = new ArrayList<>();
    for (Condition condition : from.pending()) {
      (Collections.disjoint(graph.waitsFor(condition), from.missing()) ? ready : pending)
          .add(condition);
    }
    if (optimized) {
      ready.sort(Comparator.comparingDouble(it -> rank(it, from)));
    }
    double kept = 1;
    double cost = from.cost();
    for (Condition condition : ready) {
      cost += cost(condition, from.rows() * kept, from);
      kept *= counted.contains(condition) ? 1 : graph.estimates.share(condition);
      boolean defersErrors =
          condition instanceof Condition.Test(Expr test)
              && !test.hasRandom()
              && (graph.statistics.mayWrite() || Fallibility.mayFailAsCondition(test));
      plan.add(new Planned(new Operator.Filter(condition, defersErrors), from.rows() * kept));
    }
    return new PartialPlan(
        plan,
        from.missing(),
        pending,
        from.all() * kept,
        from.share(),
        from.weight(),
        from.jumps(),
        cost);
  }

  /** A cutoff is not counted on to drop rows, but does drop most. */
  private double rank(Condition condition, PartialPlan from) {
    double dropped =
        condition instanceof Condition.Within ? 1 : 1 - graph.estimates.share(condition);
    return cost(condition, from.rows(), from) / Math.max(dropped, LEAST_DROPPED);
  }

  private double cost(Condition condition, double rows, PartialPlan from) {
    double cost = rows * Costs.of(condition);
    if (condition instanceof Condition.Test(Expr test)) {
      for (Variable entity : graph.waitsFor(condition)) {
        if (test.contains(it -> it instanceof Expr.Lookup read && read.owner().equals(entity))) {
          cost += from.misses(entity, rows) * graph.estimates.missCost(entity);
        }
      }
    }
    return cost;
  }

  /**
   * The factor by which settling some variables and testing some conditions changes the matches.
   *
   * @param missing what was not settled before, and does not matter if all is settled at once
   */
  private double growth(List<Variable> assigned, Set<Variable> missing, List<Condition> tested) {
    double factor = share(tested);
    for (Variable variable : assigned) {
      factor *= variable.kind() == Variable.Kind.NODE ? graph.estimates.count(variable) : 1;
    }
    Map<Variable, Link> previous = new HashMap<>();
    for (Link link : graph.match.links()) {
      boolean isNew = assigned.contains(link.edge());
      factor *= isNew ? graph.estimates.share(link) : 1;
      // Each link is paired with the one before it at a node, whichever is settled first.
      for (Variable node : List.of(link.left(), link.right())) {
        Link other = previous.put(node, link);
        if (other != null && !other.equals(link) && settlesLast(link, other, assigned, missing)) {
          factor *= graph.estimates.correlation(node, other, link);
        }
      }
    }
    return factor;
  }

  private static boolean settlesLast(
      Link first, Link second, List<Variable> assigned, Set<Variable> missing) {
    boolean isFirstNew = assigned.contains(first.edge());
    boolean isSecondNew = assigned.contains(second.edge());
    return (isFirstNew || isSecondNew)
        && (isFirstNew || !missing.contains(first.edge()))
        && (isSecondNew || !missing.contains(second.edge()));
  }

  private double share(List<Condition> conditions) {
    double share = 1;
    for (Condition condition : conditions) {
      share *= graph.estimates.share(condition);
    }
    return share;
  }
}
