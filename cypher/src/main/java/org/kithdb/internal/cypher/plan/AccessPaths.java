package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** The ways to find a node, or an edge, without following a link to it. */
final class AccessPaths {
  private final MatchGraph graph;
  private final Layout layout;

  AccessPaths(MatchGraph graph, Layout layout) {
    this.graph = graph;
    this.layout = layout;
  }

  PlanCandidate scan(Variable node) {
    return new PlanCandidate(
        new Operator.Scan(node, List.copyOf(graph.tables(node))),
        List.of(node),
        List.of(),
        List.of(),
        0,
        Costs.ENTRY);
  }

  List<PlanCandidate> seeks(Variable node, PartialPlan from) {
    List<PlanCandidate> candidates = new ArrayList<>();
    Map<String, List<Condition>> ranges = new LinkedHashMap<>();
    for (Condition condition : from.pending()) {
      if (!from.hasAllBut(graph.waitsFor(condition), node)) {
        continue;
      }
      Expr.Binary it = identifies(condition, node);
      Comparison test = Comparison.of(condition, node);
      if (it != null) {
        var seek =
            new Operator.IdSeek(
                node, List.copyOf(graph.tables(node)), it.right(), it.operator() == BinaryOp.IN);
        candidates.add(seek(seek, node, List.of(condition), from.rows() * Costs.SINGLE_HOP));
      } else if (test != null) {
        if (test.isLowerBound() || test.isUpperBound()) {
          ranges.computeIfAbsent(test.key(), _ -> new ArrayList<>()).add(condition);
        } else {
          List<Property> properties = graph.estimates.properties(test);
          // Without an index, repeated seeks build a hash table.
          double build =
              properties.stream().allMatch(layout::isIndexed)
                  ? 0
                  : graph.estimates.count(node) * Costs.LIST_SEEK;
          candidates.add(
              seek(
                  new Operator.Seek(node, properties, test.value(), test.operator() == BinaryOp.IN),
                  node,
                  List.of(condition),
                  build + from.rows() * Costs.INDEX_SEEK));
        }
      }
    }
    ranges.values().forEach(bounds -> addRange(node, bounds, from, candidates));
    return candidates;
  }

  private void addRange(
      Variable node, List<Condition> bounds, PartialPlan from, List<PlanCandidate> candidates) {
    List<Comparison> tests =
        bounds.stream().map(bound -> Objects.requireNonNull(Comparison.of(bound, node))).toList();
    List<Property> properties = graph.estimates.properties(tests.getFirst());
    if (properties.stream()
        .allMatch(
            property ->
                layout.isIndexed(property)
                    && !Layout.isKey(property)
                    && property.type() != Type.STRING)) {
      Expr min =
          tests.stream()
              .filter(Comparison::isLowerBound)
              .map(Comparison::value)
              .findFirst()
              .orElse(null);
      Expr max =
          tests.stream()
              .filter(Comparison::isUpperBound)
              .map(Comparison::value)
              .findFirst()
              .orElse(null);
      candidates.add(
          seek(
              new Operator.RangeSeek(node, properties, min, max),
              node,
              bounds,
              from.rows() * Costs.INDEX_SEEK));
    }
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
