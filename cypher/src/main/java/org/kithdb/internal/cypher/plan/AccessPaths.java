package org.kithdb.internal.cypher.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.index.ValueIndex;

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
        if (isExact(seek)) {
          candidates.add(
              new PlanCandidate(
                  seek,
                  List.of(node),
                  List.of(condition),
                  List.of(),
                  from.rows() * Costs.INDEX_SEEK,
                  Costs.ENTRY));
          continue;
        }
        // Without a key, repeated seeks build a hash table.
        double build =
            seek.unkeyed().isEmpty() ? 0 : graph.estimates.countLabelled(node) * Costs.LIST_SEEK;
        List<Condition> others = otherEqualities(seek, condition, from);
        candidates.add(
            seek(
                seek.and(
                    others.stream()
                        .map(other -> requireNonNull(Comparison.of(other, node)))
                        .toList()),
                node,
                Stream.concat(Stream.of(condition), others.stream()).toList(),
                build + from.rows() * Costs.INDEX_SEEK));
      }
    }
    for (ValueIndex index : graph.indexes(node)) {
      Optional.ofNullable(IndexMatch.of(index, node, from, graph))
          .ifPresent(match -> candidates.add(indexSeek(node, match, from)));
    }
    return candidates;
  }

  /** Whether it gives only nodes with the value, as a key does for a value that cannot fail. */
  private static boolean isExact(Operator.Seek seek) {
    return seek.unkeyed().isEmpty()
        && !seek.isList()
        && seek.keys().stream().allMatch(Finder.ByKey.class::isInstance)
        && (seek.value() instanceof Variable || seek.value() instanceof Expr.Literal);
  }

  /** The other equalities of a hash join, whose values the row has. */
  private List<Condition> otherEqualities(Operator.Seek seek, Condition first, PartialPlan from) {
    if (seek.isList()
        || !seek.keys().isEmpty()
        || seek.value().reads().stream().allMatch(it -> it.kind() == Variable.Kind.PARAMETER)) {
      return List.of();
    }
    return from.pending().stream()
        .filter(
            other ->
                !other.equals(first)
                    && isEquality(Comparison.of(other, seek.node()))
                    && from.hasAllBut(graph.waitsFor(other), seek.node()))
        .toList();
  }

  private static boolean isEquality(@Nullable Comparison test) {
    return test != null && test.operator() == BinaryOp.EQUAL;
  }

  private PlanCandidate indexSeek(Variable node, IndexMatch match, PartialPlan from) {
    String label = match.query().index().scope().label();
    return new PlanCandidate(
        new Operator.IndexSeek(
            node, graph.tables(node), match.query(), match.conditions().isEmpty()),
        List.of(node),
        from.pending().stream().filter(it -> label.equals(MatchGraph.labelIn(it, node))).toList(),
        match.conditions(),
        // One seek is priced low, so that a small table that may grow gets its index too.
        from.rows() * (from.rows() > 1 ? Costs.REPEATED_INDEX_SEEK : Costs.INDEX_SEEK),
        match.query().leading().isEmpty() ? Costs.SINGLE_HOP : Costs.ENTRY);
  }

  private Operator.Seek seekFor(Comparison test) {
    Variable node = test.owner();
    List<Finder> keys = new ArrayList<>();
    List<LabelPredicate> unkeyed = new ArrayList<>();
    for (LabelPredicate part : scanned(node)) {
      PrimaryKey key = graph.key(node, part.table(), test.key());
      if (key != null) {
        keys.add(new Finder.ByKey(key));
      } else {
        unkeyed.add(part);
      }
    }
    Finder ofLabel = unkeyed.isEmpty() ? null : graph.labelKey(node, test.key());
    return new Operator.Seek(
        node,
        graph.tables(node),
        test.key(),
        ofLabel == null ? keys : List.of(ofLabel),
        ofLabel == null ? unkeyed : List.of(),
        test.value(),
        test.operator() == BinaryOp.IN,
        List.of());
  }

  private static PlanCandidate seek(
      Operator operator, Variable node, List<Condition> by, double cost) {
    return new PlanCandidate(operator, List.of(node), List.of(), by, cost, Costs.ENTRY);
  }

  List<PlanCandidate> edgeSeeks(Link link, PartialPlan from) {
    List<PlanCandidate> candidates = new ArrayList<>();
    for (Condition condition : from.pending()) {
      Expr.Binary byId = identifies(condition, link.edge());
      if (link.length() == null
          && byId != null
          && from.hasAllBut(graph.waitsFor(condition), link.edge())) {
        candidates.add(edgeSeek(link, null, byId, List.of(condition), from, Costs.SINGLE_HOP));
      }
    }
    for (ValueIndex index : graph.indexes(link.edge())) {
      IndexMatch match = IndexMatch.of(index, link.edge(), from, graph);
      if (match != null && !match.conditions().isEmpty()) {
        // Entries with other ends than the known ones are read and dropped.
        double dropped =
            !from.has(link.left()) && !from.has(link.right())
                ? 0
                : match.conditions().stream()
                    .mapToDouble(graph.estimates::share)
                    .reduce(graph.estimates.rowsOf(link.edge()), (a, b) -> a * b);
        candidates.add(
            edgeSeek(
                link,
                match.query(),
                null,
                match.conditions(),
                from,
                Costs.INDEX_SEEK + dropped * Costs.SINGLE_HOP));
      }
    }
    return candidates;
  }

  private PlanCandidate edgeSeek(
      Link link,
      @Nullable IndexQuery query,
      Expr.@Nullable Binary byId,
      List<Condition> by,
      PartialPlan from,
      double costEach) {
    return new PlanCandidate(
        new Operator.EdgeSeek(
            link,
            graph.hopSet(link, link.left()),
            query,
            byId,
            from.has(link.left()),
            from.has(link.right())),
        List.of(link.left(), link.edge(), link.right()),
        List.of(),
        by,
        from.rows() * costEach,
        query == null ? 0 : Costs.SINGLE_HOP);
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
    return (isId || side.equals(entity)) && !value.reads().contains(entity) && !value.hasRandom();
  }
}
