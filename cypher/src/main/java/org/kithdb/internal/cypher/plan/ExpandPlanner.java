package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.ManyValuedRelation;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Route;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.ast.Variable;

/** The ways to follow a link from an end that is settled. */
final class ExpandPlanner {
  private static final int MOST_INTERSECTED = 3;

  private final MatchGraph graph;

  ExpandPlanner(MatchGraph graph) {
    this.graph = graph;
  }

  List<PlanCandidate> of(Link link, PartialPlan from, boolean optimized) {
    if (!graph.prerequisites(link).stream().allMatch(from::has)) {
      return List.of();
    }
    List<PlanCandidate> candidates = new ArrayList<>();
    for (Variable end : new LinkedHashSet<>(List.of(link.left(), link.right()))) {
      if (!from.has(end)) {
        continue;
      }
      Traversal way = graph.traversal(link, end, from.has(link.otherEnd(end)));
      if (link.length() == null) {
        candidates.add(expand(way, from));
      } else if (selectsOnlyEnds(way)) {
        candidates.add(reach(way, from));
      } else if (needsRoute(way)) {
        candidates.add(link.search() == Search.EVERY ? repeat(way, from) : search(way, from));
      } else if (link.search() == Search.EVERY) {
        candidates.add(
            optimized
                    && graph.required.ignoresRepeats()
                    && !way.keepsEdge()
                    && !isForest(way)
                    && way.length().min() <= 1
                ? reach(way, from)
                : walk(way, from));
      } else if (way.into()) {
        Optional.ofNullable(shortest(way, from)).ifPresent(candidates::add);
      }
    }
    return candidates;
  }

  private PlanCandidate expand(Traversal way, PartialPlan from) {
    return candidate(
        new Operator.Expand(way, graph.required.ignoresRepeats()),
        way,
        List.of(),
        way.into()
            ? Math.min(probing(way, from.rows(), from), probing(turned(way), from.rows(), from))
            : seeking(way, from),
        Costs.ENTRY);
  }

  private Traversal turned(Traversal way) {
    return graph.traversal(way.link(), way.to(), true);
  }

  private static double seeking(Traversal way, PartialPlan from) {
    double cost = way.hopSet().shared() == null ? 0 : 2 * Costs.LIST_SEEK * from.rows();
    for (Hop hop : way.hopSet().hops()) {
      cost +=
          hop.outward() && hop.relation().isSingle()
              ? from.rows() * Costs.SINGLE_HOP
              : from.seekCost(way.from());
    }
    return cost;
  }

  /** Testing so many nodes for an edge: by searches, or by marking a node's neighbours once. */
  private double probing(Traversal way, double probes, PartialPlan from) {
    if (way.hopSet().isSingle()) {
      return probes * Costs.SINGLE_HOP;
    }
    double marked =
        from.misses(way.from(), from.rows()) * graph.estimates.fanOut(way.link(), way.from());
    double least = from.rows() * Costs.MARK;
    return seeking(way, from)
        + Math.min(probes * Costs.LIST_SEARCH, Math.max(least, (marked + probes) * Costs.MARK));
  }

  /** The ways to find a node by two links at once, from nodes that are settled. */
  List<PlanCandidate> intersections(
      Variable node, PartialPlan from, ToDoubleFunction<Link> fanOut) {
    List<Traversal> ways =
        graph.match.links().stream()
            .filter(link -> link.length() == null && MatchGraph.touches(link, node))
            .filter(link -> !from.has(link.edge()) && from.has(link.otherEnd(node)))
            .limit(MOST_INTERSECTED)
            .map(link -> graph.traversal(link, link.otherEnd(node), false))
            .toList();
    List<PlanCandidate> candidates = new ArrayList<>();
    for (Traversal listed : ways) {
      for (Traversal probed : ways) {
        // An edge that the new node has at most one of is simply read.
        if (!listed.link().equals(probed.link()) && !probed.back().isSingle()) {
          double entries = from.rows() * fanOut.applyAsDouble(listed.link());
          candidates.add(
              new PlanCandidate(
                  new Operator.Intersect(listed, probed),
                  List.of(node, listed.link().edge(), probed.link().edge()),
                  List.of(),
                  List.of(),
                  seeking(listed, from)
                      + entries * Costs.ENTRY / 2
                      + probing(probed, entries, from),
                  Costs.ENTRY));
        }
      }
    }
    return candidates;
  }

  /** For a link with neither end settled. */
  Optional<PlanCandidate> scan(Link link) {
    Hop hop = graph.hopSet(link, link.left()).onlyHop();
    if (link.length() != null
        || link.left().equals(link.right())
        || hop == null
        || hop.bothWays()
        || !(hop.relation() instanceof ManyValuedRelation relation)) {
      return Optional.empty();
    }
    Variable source = hop.outward() ? link.left() : link.right();
    return Optional.of(
        new PlanCandidate(
            new Operator.EdgeScan(link, relation, source, link.otherEnd(source)),
            List.of(link.left(), link.edge(), link.right()),
            List.of(),
            List.of(),
            Costs.LIST_SEEK,
            Costs.SCANNED_EDGE));
  }

  private PlanCandidate walk(Traversal way, PartialPlan from) {
    return candidate(
        new Operator.Walk(way, readsNoEdges(way)),
        way,
        List.of(),
        from.rows() * graph.estimates.fanOut(way.link(), way.from()) * Costs.CHAIN,
        Costs.ENTRY);
  }

  /** Whether a selector keeps one path for each end, and nothing reads that path. */
  private boolean selectsOnlyEnds(Traversal way) {
    Route route = way.link().route();
    return route != null
        && route.count() == 1
        && way.link().search() == Search.ONE_SHORTEST
        && graph.isPlain(way.link())
        && way.length().min() <= 1
        && !way.keepsEdge()
        && !way.into();
  }

  /** Whether the operators that know only types, a length and tests of edges cannot follow it. */
  private boolean needsRoute(Traversal way) {
    Route route = way.link().route();
    return route != null
        && !(graph.isPlain(way.link())
            && (way.link().search() == Search.EVERY
                || (way.into() && route.count() == 1 && way.length().min() <= 1)));
  }

  private PlanCandidate repeat(Traversal way, PartialPlan from) {
    double chains = graph.estimates.fanOut(way.link(), way.from());
    return candidate(
        new Operator.Repeat(way),
        way,
        List.of(),
        from.rows() * (1 + chains) * Costs.ITERATION,
        Costs.ENTRY);
  }

  /** Paths are selected for each pair of ends, so an end that will be rejected needs none. */
  private PlanCandidate search(Traversal way, PartialPlan from) {
    List<Condition> onEnd = new ArrayList<>();
    List<Expr> tests = new ArrayList<>();
    for (Condition condition : from.pending()) {
      if (condition instanceof Condition.Test(Expr test)
          && from.hasAllBut(graph.waitsFor(condition), way.to())) {
        onEnd.add(condition);
        tests.add(test);
      }
    }
    double everywhere = Costs.SHORTEST + graph.statistics.entries(way.hopSet()) * Costs.ITERATION;
    return candidate(
        new Operator.PathSearch(way, tests),
        way,
        onEnd,
        from.rows() * (way.into() ? everywhere / 2 : everywhere),
        Costs.CHAIN);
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
        way.link().search() == Search.ONE_SHORTEST && way.length().min() <= 1 && readsNoEdges(way);
    return candidate(
        new Operator.Shortest(way, tests, lengthOnly),
        way,
        onPath,
        (searches(way, from) + from.rows()) * Costs.SHORTEST,
        Costs.ENTRY);
  }

  /** Whether at most the number of a chain's edges is read. */
  private boolean readsNoEdges(Traversal way) {
    Variable edges = way.link().edge();
    return !way.keepsEdge()
        || (graph.required.measured().contains(edges)
            && graph.conditions.stream().noneMatch(it -> graph.waitsFor(it).contains(edges)));
  }

  /** Along a single-valued relation, either way, no two chains from a node have the same end. */
  private static boolean isForest(Traversal way) {
    return !way.into() && (way.hopSet().isSingle() || way.back().isSingle());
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
