package org.kithdb.internal.cypher.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;

/** Counts the last part of a match from stored counts and degrees, where nothing else reads it. */
final class CountPushdown {
  private final Step.Aggregate aggregate;
  private final List<Planned> plan;

  /** The position of the last operator that is no projection, or -1. */
  private final int last;

  /** What the keys and the projections before them read. */
  private final Set<Variable> read;

  private CountPushdown(Step.Aggregate aggregate, List<Planned> plan) {
    this.aggregate = aggregate;
    this.plan = plan;
    read = new HashSet<>(aggregate.keys());
    int at = plan.size() - 1;
    while (operator(at) instanceof Operator.Plain(Step.Let let)
        && !Rewriter.isRandom(let.value())) {
      read.addAll(let.reads());
      at--;
    }
    last = at;
  }

  /** Rewrites the end of a plan if it can, and returns the aggregation that must follow it. */
  static Step.Aggregate apply(Step.Aggregate aggregate, List<Planned> plan, Layout layout) {
    return new CountPushdown(aggregate, plan).apply(layout);
  }

  private Step.Aggregate apply(Layout layout) {
    if (operator(last) instanceof Operator.Scan scan
        && !read.contains(scan.node())
        && onlyCounts(List.of(scan.node()))) {
      return replace(last, new Operator.NodeCount(scan, matchesOf(scan.node())));
    }
    if (!(operator(last) instanceof Operator.Expand(Traversal way))
        || way.into()
        || read.contains(way.to())
        || read.contains(way.link().edge())
        || !onlyCounts(List.of(way.from(), way.link().edge(), way.to()))) {
      return aggregate;
    }
    return operator(last - 1) instanceof Operator.Scan scan
            && scan.node().equals(way.from())
            && !read.contains(way.from())
            && givesEachEdgeOnce(scan, way.hopSet(), layout)
        ? replace(last - 1, new Operator.EdgeCount(way, matchesOf(way.to())))
        : replace(last, new Operator.Degree(way, matchesOf(way.to())));
  }

  private @Nullable Operator operator(int at) {
    return at < 0 ? null : plan.get(at).operator();
  }

  /** Whether every aggregation is the number of rows, given variables that are never null. */
  private boolean onlyCounts(List<Expr> matched) {
    return !aggregate.aggregations().isEmpty()
        && aggregate.aggregations().stream()
            .map(Step.Aggregation::call)
            .allMatch(
                call ->
                    call.name().equals("count")
                        && !call.distinct()
                        && matched.containsAll(call.arguments()));
  }

  /** No count is stored of loops, nor of the shared edges between two tables. */
  private static boolean givesEachEdgeOnce(Operator.Scan scan, HopSet hopSet, Layout layout) {
    Set<StoredNodes> whole =
        scan.nodes().stream()
            .filter(LabelPredicate::holdsForAll)
            .map(LabelPredicate::table)
            .collect(Collectors.toSet());
    SharedHop shared = hopSet.shared();
    return whole.containsAll(hopSet.starts())
        && hopSet.hops().stream().noneMatch(hop -> hop.skipsLoops() || hop.directions() > 1)
        && (shared == null
            || (shared.direction() != Direction.BOTH
                && shared.from().containsAll(layout.tables)
                && shared.to().containsAll(layout.tables)));
  }

  /** The number takes the slot of a node that is left unassigned. */
  private static Variable matchesOf(Variable node) {
    return new Variable("matches", node.slot(), Variable.Kind.VALUE);
  }

  private Step.Aggregate replace(int first, Operator.Count count) {
    double rows = first == 0 ? 1 : plan.get(first - 1).rows();
    plan.subList(first, last + 1).clear();
    plan.add(first, new Planned(count, rows));
    plan.subList(first, plan.size()).replaceAll(it -> new Planned(it.operator(), rows));
    var sum = new Expr.Invocation("sum", false, List.of(count.matches()));
    return new Step.Aggregate(
        aggregate.keys(),
        aggregate.defines().stream().map(result -> new Step.Aggregation(result, sum)).toList());
  }
}
