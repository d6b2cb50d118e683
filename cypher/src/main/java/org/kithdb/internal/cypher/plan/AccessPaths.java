package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Variable;

/** The ways to find a node, or an edge, without following a link to it. */
final class AccessPaths {
  private final MatchGraph graph;
  private final boolean optimized;
  private final Map<Variable, List<LabelPredicate>> scanned = new HashMap<>();
  private final Map<Comparison, Operator.Seek> seeks = new HashMap<>();

  AccessPaths(MatchGraph graph, boolean optimized) {
    this.graph = graph;
    this.optimized = optimized;
  }

  /** Reads only the nodes that bear the rarest label. */
  PlanCandidate scan(Variable node) {
    Optional<Condition> test = optimized ? graph.estimates.rarestLabel(node) : Optional.empty();
    return new PlanCandidate(
        new Operator.Scan(
            node, test.map(it -> MatchGraph.labelIn(it, node)).orElse(null), scanned(node)),
        List.of(node),
        test.stream().toList(),
        List.of(),
        0,
        Costs.ENTRY);
  }

  private List<LabelPredicate> scanned(Variable node) {
    Optional<Condition> test = optimized ? graph.estimates.rarestLabel(node) : Optional.empty();
    return scanned.computeIfAbsent(
        node, _ -> graph.labelled(node, test.map(it -> MatchGraph.labelIn(it, node)).orElse(null)));
  }

  List<PlanCandidate> seeks(Variable node, PartialPlan from) {
    List<PlanCandidate> candidates = new ArrayList<>();

    for (Condition condition : from.pending()) {
      if (!from.hasAllBut(graph.waitsFor(condition), node)) {
        continue;
      }
      Expr.Binary it = identifies(condition, node);
      Comparison test = Comparison.of(condition, node);
      if (it != null) {
        var seek =
            new Operator.IdSeek(node, graph.tables(node), it.right(), it.operator() == BinaryOp.IN);
        candidates.add(seek(seek, node, List.of(condition), from.rows() * Costs.SINGLE_HOP));
      } else if (test != null && !test.isLowerBound() && !test.isUpperBound()) {
        Operator.Seek seek = seeks.computeIfAbsent(test, this::seekFor);
        // Without a key, repeated seeks build a hash table.
        double build =
            seek.unkeyed().isEmpty() ? 0 : graph.estimates.countLabelled(node) * Costs.LIST_SEEK;
        candidates.add(
            seek(seek, node, List.of(condition), build + from.rows() * Costs.INDEX_SEEK));
      }
    }
    return candidates;
  }

  private Operator.Seek seekFor(Comparison test) {
    List<PrimaryKey> keys = new ArrayList<>();
    List<LabelPredicate> unkeyed = new ArrayList<>();
    for (LabelPredicate part : scanned(test.owner())) {
      PrimaryKey key = graph.key(test.owner(), part.table(), test.key());
      if (key != null) {
        keys.add(key);
      } else {
        unkeyed.add(part);
      }
    }
    return new Operator.Seek(
        test.owner(), test.key(), keys, unkeyed, test.value(), test.operator() == BinaryOp.IN);
  }

  private static PlanCandidate seek(
      Operator operator, Variable node, List<Condition> by, double cost) {
    return new PlanCandidate(operator, List.of(node), List.of(), by, cost, Costs.ENTRY);
  }

  @Nullable PlanCandidate edgeSeek(Link link, PartialPlan from) {
    for (Condition condition : from.pending()) {
      Expr.Binary it = identifies(condition, link.edge());
      if (link.length() == null
          && from.hasAllBut(graph.waitsFor(condition), link.edge())
          && it != null
          && it.operator() == BinaryOp.EQUAL) {
        var seek =
            new Operator.EdgeSeek(
                link,
                graph.hopSet(link, link.left()),
                it.right(),
                from.has(link.left()),
                from.has(link.right()));
        return new PlanCandidate(
            seek,
            List.of(link.left(), link.edge(), link.right()),
            List.of(),
            List.of(condition),
            from.rows() * Costs.SINGLE_HOP,
            0);
      }
    }
    return null;
  }

  /** A condition as {@code entity = value} or {@code entity IN value}, if it names it or its id. */
  static Expr.@Nullable Binary identifies(Condition condition, Variable entity) {
    if (condition
        instanceof Condition.Test(Expr.Binary(BinaryOp operator, Expr left, Expr right))) {
      if ((operator == BinaryOp.EQUAL || operator == BinaryOp.IN) && names(left, right, entity)) {
        return new Expr.Binary(operator, entity, right);
      }
      if (operator == BinaryOp.EQUAL && names(right, left, entity)) {
        return new Expr.Binary(operator, entity, left);
      }
    }
    return null;
  }

  private static boolean names(Expr side, Expr value, Variable entity) {
    boolean isId =
        side instanceof Expr.Invocation call
            && (call.name().equals("id") || call.name().equals("elementid"))
            && call.arguments().equals(List.of(entity));
    return (isId || side.equals(entity))
        && !value.reads().contains(entity)
        && !Rewriter.isRandom(value);
  }
}
