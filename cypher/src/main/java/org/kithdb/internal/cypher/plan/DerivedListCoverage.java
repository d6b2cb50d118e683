package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Pattern;

/** Checks that a derived list, laid over some links, holds all that the query needs of them. */
final class DerivedListCoverage {
  private final MatchGraph graph;
  private final DerivedList list;
  private final Map<String, Variable> names;
  private final List<Link> links;
  private final List<Condition> absorbs = new ArrayList<>();
  private final List<Comparison> range = new ArrayList<>();
  private @Nullable TopKCutoff cutoff;

  private DerivedListCoverage(MatchGraph graph, DerivedList list, PatternEmbedding place) {
    this.graph = graph;
    this.list = list;
    names = place.names();
    links = place.links();
  }

  /** The parts of a match that derived lists can stand for. */
  static List<DerivedListMatch> find(MatchGraph graph, Layout layout) {
    var search = new PatternEmbedding.Search(graph);
    List<DerivedListMatch> found = new ArrayList<>();
    for (DerivedList list : layout.derivedLists) {
      for (PatternEmbedding place : search.find(list.pattern())) {
        Optional.ofNullable(new DerivedListCoverage(graph, list, place).listMatch(layout))
            .ifPresent(found::add);
      }
    }
    return found;
  }

  private @Nullable DerivedListMatch listMatch(Layout layout) {
    if (!list.pattern().conditions().stream().allMatch(this::absorb)) {
      return null;
    }
    String order = Objects.requireNonNullElse(list.order(), list.neighbour());
    Packing keyType = null;
    boolean exact = true;
    int dot = order.indexOf('.');
    if (dot >= 0) {
      Variable sorted = variable(order.substring(0, dot));
      String key = order.substring(dot + 1);
      StoredProperty property =
          Objects.requireNonNull(graph.statistics.property(tableOf(sorted), key));
      keyType = property.storage.packing();
      exact = graph.statistics.isPacked(property);
      if (!absorbRange(sorted, key, exact)) {
        return null;
      }
    }
    Adjacency lists = layout.list(list);
    Variable owner = list.owner() == null ? null : variable(list.owner());
    Map<Variable, DerivedListMatch.Output> outputs = new LinkedHashMap<>();
    addOutput(outputs, order, DerivedListMatch.Output.KEY);
    addOutput(outputs, list.neighbour(), DerivedListMatch.Output.NEIGHBOUR);
    list.inline().forEach(field -> addOutput(outputs, field, lists.field(field)));
    List<Variable> covers =
        names.values().stream()
            .sorted(Comparator.comparingInt(Variable::slot))
            .collect(Collectors.toCollection(ArrayList::new));
    leaveSingleLeaves(covers, it -> it.equals(owner) || outputs.containsKey(it));
    List<Variable> hidden =
        covers.stream().filter(it -> !it.equals(owner) && !outputs.containsKey(it)).toList();
    return hidden.stream().anyMatch(this::isNeeded)
        ? null
        : new DerivedListMatch(
            list.name(),
            lists,
            owner,
            owner == null ? null : (StoredNodes) tableOf(owner),
            List.copyOf(outputs.values()),
            keyType,
            exact,
            range,
            covers,
            hidden,
            absorbs,
            cutoff);
  }

  /** The list leaves out what fails its own conditions, so the query must demand them too. */
  private boolean absorb(Pattern.Condition condition) {
    if (condition instanceof Pattern.HasLabel(String node, String label, boolean present)
        && present) {
      var same = new Condition.Test(new Expr.HasLabels(variable(node), List.of(label)));
      absorbs.add(same);
      return graph.conditions.contains(same);
    }
    if (condition instanceof Pattern.Different(String left, String right)
        && names.containsKey(left)
        && names.containsKey(right)
        && tableOf(variable(left)).equals(tableOf(variable(right)))) {
      return absorbs.addAll(graph.inequalities(variable(left), variable(right)));
    }
    return false;
  }

  /**
   * The list leaves out null keys, so some condition must rule them out too. Unless the keys are
   * exact, the bounds are still to be tested.
   */
  private boolean absorbRange(Variable sorted, String key, boolean exact) {
    var notNull =
        new Condition.Test(new Expr.Unary(UnaryOp.IS_NOT_NULL, new Expr.Lookup(sorted, key)));
    for (Condition condition : graph.conditions) {
      Comparison bound = Comparison.of(condition, sorted);
      if (bound != null
          && bound.key().equals(key)
          && bound.operator() != BinaryOp.IN
          && Collections.disjoint(bound.value().reads(), names.values())) {
        range.add(bound);
        if (exact) {
          absorbs.add(condition);
        }
      } else if (condition instanceof Condition.Within(TopKCutoff top)
          && top.owner().equals(sorted)
          && top.key().equals(key)) {
        cutoff = top;
        absorbs.add(condition);
      } else if (condition.equals(notNull)) {
        absorbs.add(condition);
      }
    }
    return !range.isEmpty() || absorbs.contains(notNull);
  }

  /** A node that an entry lacks can be found again, if one single-valued edge leads to it. */
  private void leaveSingleLeaves(List<Variable> covers, Predicate<Variable> isHeld) {
    for (Link link : links) {
      for (Variable leaf : List.of(link.left(), link.right())) {
        Variable source = link.otherEnd(leaf);
        Hop hop = graph.hopSet(link, source).hops().getFirst();
        if (hop.outward()
            && hop.relation().isSingle()
            && isHeld.test(source)
            && !isHeld.test(leaf)
            && !isHeld.test(link.edge())
            && isNeeded(leaf)
            && !graph.match.known().contains(leaf)
            && links.stream().filter(it -> MatchGraph.touches(it, leaf)).count() == 1
            && absorbs.stream()
                .noneMatch(it -> it.reads().contains(leaf) || it.reads().contains(link.edge()))) {
          covers.removeAll(List.of(leaf, link.edge()));
        }
      }
    }
  }

  private void addOutput(Map<Variable, DerivedListMatch.Output> outputs, String name, int field) {
    Variable entity = names.get(name);
    if (entity != null) {
      outputs.putIfAbsent(entity, new DerivedListMatch.Output(entity, tableOf(entity), field));
    }
  }

  private boolean isNeeded(Variable variable) {
    return graph.required.variables().contains(variable)
        || graph.match.known().contains(variable)
        || graph.match.links().stream()
            .anyMatch(link -> !links.contains(link) && MatchGraph.touches(link, variable))
        || graph.conditions.stream()
            .anyMatch(
                condition ->
                    !absorbs.contains(condition) && graph.waitsFor(condition).contains(variable));
  }

  private Variable variable(String name) {
    return Objects.requireNonNull(names.get(name));
  }

  private StoredTable tableOf(Variable variable) {
    for (Link link : links) {
      if (link.edge().equals(variable)) {
        return graph.hopSet(link, link.left()).hops().getFirst().relation();
      }
    }
    return graph.tables(variable).iterator().next();
  }
}
