package org.kithdb.internal.cypher.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Route;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.index.ValueIndex;

/** One match, with the tables that each node can be in and the conditions taken apart. */
final class MatchGraph {
  final Step.Match match;
  final RequiredOutput required;
  final List<Condition> conditions = new ArrayList<>();
  final Estimates estimates;

  final Statistics statistics;
  private final Layout layout;
  private final boolean optimized;
  private final Set<Variable> defined;

  /** The conditions as written, with those that the tables make needless. */
  private final Set<Condition> demanded;

  private final Map<Variable, Set<StoredNodes>> tables = new HashMap<>();
  private final Map<Link, List<EdgeTest>> edgeTests = new HashMap<>();
  private final Map<Link, HopSet> fromLeft = new HashMap<>();
  private final Map<Link, HopSet> fromRight = new HashMap<>();
  private final Map<List<Object>, HopSet> narrowed = new HashMap<>();
  private final Map<Variable, List<ValueIndex>> indexes = new HashMap<>();
  private final Map<Condition, Set<Variable>> waits = new HashMap<>();

  /** For each link with a route, by its edge: what of this match the route reads. */
  private final Map<Variable, Set<Variable>> prerequisites = new HashMap<>();

  MatchGraph(Step.Match match, RequiredOutput required, Statistics statistics, boolean optimized) {
    this.match = match;

    this.statistics = statistics;
    this.optimized = optimized;
    layout = statistics.layout;
    defined = Set.copyOf(match.defines());
    match.links().forEach(this::addRoute);
    this.required = required.and(prerequisites.values().stream().flatMap(Set::stream).toList());
    for (Variable node : match.known()) {
      if (statistics.facts.mayBeNull(node)) {
        conditions.add(isNotNull(node));
      }
    }
    for (Link link : match.links()) {
      fromLeft.put(link, HopSet.of(statistics, link, true));
      fromRight.put(link, HopSet.of(statistics, link, false));
    }
    match.conditions().forEach(this::addConjuncts);
    demanded = Set.copyOf(conditions);
    if (optimized) {
      narrowTables();
      conditions.removeIf(this::holdsForEveryTable);
    }
    addUniqueness();
    if (statistics.postponesDeletions()) {
      match.nodes().stream()
          .filter(node -> !isBareEnd(node))
          .map(Condition.Undeleted::new)
          .forEach(conditions::add);
    }
    if (required.cutoff() != null
        && match.links().stream().allMatch(link -> link.search() == Search.EVERY)) {
      conditions.add(new Condition.Within(required.cutoff()));
    }
    estimates = new Estimates(this, statistics);
  }

  static Condition isNotNull(Variable node) {
    return new Condition.Test(new Expr.Unary(UnaryOp.IS_NOT_NULL, node));
  }

  private void addRoute(Link link) {
    Route route = link.route();
    if (route != null) {
      prerequisites.put(link.edge(), waitsFor(link.prerequisites()));
      List<EdgeTest> tests = optimized ? EdgeTest.insteadOf(route) : null;
      if (tests != null) {
        edgeTests.put(link, new ArrayList<>(tests));
      }
    }
  }

  /** Whether a link's types, length and tests of edges say all about its chains. */
  boolean isPlain(Link link) {
    return link.route() == null || edgeTests.containsKey(link);
  }

  /** The variables of this match that must be assigned before a link is followed. */
  Set<Variable> prerequisites(Link link) {
    return prerequisites.getOrDefault(link.edge(), Set.of());
  }

  private void addConjuncts(Expr condition) {
    if (condition instanceof Expr.Binary both && both.operator() == BinaryOp.AND) {
      addConjuncts(both.left());
      addConjuncts(both.right());
    } else if (condition instanceof Expr.HasLabels(Variable owner, List<String> labels)) {
      labels.forEach(
          label -> conditions.add(new Condition.Test(new Expr.HasLabels(owner, List.of(label)))));
    } else if (!addEdgeTest(condition)) {
      conditions.add(new Condition.Test(condition));
    }
  }

  /** A shortest search needs its tests even unoptimized, or it would try every chain. */
  private boolean addEdgeTest(Expr condition) {
    for (Link link : match.links()) {
      EdgeTest test =
          link.length() == null || condition.hasRandom() ? null : EdgeTest.within(condition, link);
      if (test != null
          && isPlain(link)
          && (optimized || link.search() != Search.EVERY)
          && Collections.disjoint(test.reads(), defined)) {
        edgeTests.computeIfAbsent(link, _ -> new ArrayList<>()).add(test);
        return true;
      }
    }
    return false;
  }

  /** Labels rule tables out, and so do relations, until nothing changes. */
  private void narrowTables() {
    for (Condition condition : conditions) {
      if (condition instanceof Condition.Test(Expr test)) {
        narrowByLabels(test);
      }
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Link link : match.links()) {
        changed |= narrow(link, link.left(), link.right());
        changed |= narrow(link, link.right(), link.left());
      }
    }
  }

  /** Does so for a test of one label, or of any of several on one node. */
  private void narrowByLabels(Expr test) {
    List<Expr.HasLabels> choices = new ArrayList<>();
    if (addChoices(test, choices)
        && choices.getFirst().owner() instanceof Variable node
        && isNode(node)
        && choices.stream().allMatch(choice -> choice.owner().equals(node))) {
      Set<StoredNodes> bearers = new HashSet<>();
      choices.forEach(it -> bearers.addAll(statistics.labelled(it.labels().getFirst()).keySet()));
      tables(node).retainAll(bearers);
    }
  }

  private static boolean addChoices(Expr test, List<Expr.HasLabels> choices) {
    if (test instanceof Expr.Binary either && either.operator() == BinaryOp.OR) {
      return addChoices(either.left(), choices) && addChoices(either.right(), choices);
    }
    return test instanceof Expr.HasLabels choice && choices.add(choice);
  }

  private boolean narrow(Link link, Variable from, Variable to) {
    Set<StoredNodes> reachable = new HashSet<>(hopsBetweenTables(link, from).ends());
    if (link.length() != null && link.length().min() == 0) {
      reachable.addAll(tables(from));
    }
    return tables(to).retainAll(reachable);
  }

  /**
   * A scan or a single edge gives only nodes of the node's tables. A known node may be in others,
   * and so may the end of a chain.
   */
  private boolean holdsForEveryTable(Condition condition) {
    if (!(condition instanceof Condition.Test(Expr.HasLabels(Variable node, List<String> labels)))
        || !isNode(node)) {
      return false;
    }
    boolean confined =
        match.nodes().contains(node)
            && match.links().stream()
                .noneMatch(
                    link ->
                        link.length() != null
                            && touches(link, node)
                            && !tables(node).containsAll(possibleEnds(link, node)));

    return (confined ? tables(node) : statistics.facts.tables(node))
        .stream()
            .map(statistics.labelled(labels.getFirst())::get)
            .allMatch(all -> all != null && all.holdsForAll());
  }

  private Set<StoredNodes> possibleEnds(Link chain, Variable end) {
    Set<StoredNodes> ends = new HashSet<>(hopSet(chain, chain.otherEnd(end)).ends());
    if (chain.length() != null && chain.length().min() == 0) {
      ends.addAll(layout.tables);
    }
    return ends;
  }

  /** Whether a node is only the end of a link, which is all that a deleted node can still be. */
  private boolean isBareEnd(Variable node) {
    Predicate<Expr> describes =
        part ->
            (part instanceof Expr.HasLabels
                    || part instanceof Expr.HasAnyLabel
                    || part instanceof Expr.HasDynamicLabels
                    || part instanceof Expr.Lookup)
                && part.children().contains(node);
    return match.links().stream().anyMatch(link -> touches(link, node))
        && match.conditions().stream().noneMatch(condition -> condition.contains(describes));
  }

  private void addUniqueness() {
    List<Link> links =
        match.links().stream().filter(link -> link.search() == Search.EVERY).toList();
    for (int i = 0; i < links.size(); i++) {
      for (Link earlier : links.subList(0, i)) {
        Link link = links.get(i);
        if (earlier.clause() == link.clause()
            && hopSet(link, link.left()).sharesEdgesWith(hopSet(earlier, earlier.left()))) {
          conditions.add(new Condition.Disjoint(earlier.edge(), link.edge()));
        }
      }
    }
  }

  /** The conditions that say two variables differ. */
  List<Condition> inequalities(Variable first, Variable second) {
    return Stream.of(
            new Expr.Binary(BinaryOp.NOT_EQUAL, first, second),
            new Expr.Binary(BinaryOp.NOT_EQUAL, second, first))
        .<Condition>map(Condition.Test::new)
        .filter(conditions::contains)
        .toList();
  }

  /** The label that a condition demands of a node, if it is such a condition. */
  static @Nullable String labelIn(Condition condition, Variable node) {
    return condition instanceof Condition.Test(Expr.HasLabels(Variable owner, List<String> labels))
            && owner.equals(node)
        ? labels.getFirst()
        : null;
  }

  /** The nodes of a node's tables that bear one of the labels demanded of it, or all for null. */
  List<LabelPredicate> labelled(Variable node, @Nullable String label) {
    Function<StoredNodes, @Nullable LabelPredicate> part =
        label == null
            ? table -> new LabelPredicate(table, null, false)
            : statistics.labelled(label)::get;
    List<LabelPredicate> parts = new ArrayList<>();
    for (StoredNodes table : tables(node)) {
      LabelPredicate nodes = part.apply(table);
      if (nodes != null) {
        parts.add(nodes);
      }
    }
    return parts;
  }

  /** A table's key, if it has this name and finds every node that the variable could stand for. */
  @Nullable PrimaryKey key(Variable node, StoredNodes table, String name) {
    PrimaryKey key = statistics.key(table, name);
    return key != null
            && (demands(node, statistics.ownLabel(table)) || statistics.keepsOwnLabel(table))
        ? key
        : null;
  }

  /**
   * The key of a label that is demanded of a node, if it has this name and other tables bear it.
   */
  @Nullable Finder labelKey(Variable node, String name) {
    return demanded.stream()
        .map(condition -> labelIn(condition, node))
        .filter(Objects::nonNull)
        .sorted()
        .filter(
            label ->
                statistics.labelled(label).size() > 1
                    && statistics
                        .schema()
                        .findTable(label)
                        .filter(table -> statistics.key((StoredNodes) table, name) != null)
                        .isPresent())
        .findFirst()
        .map(label -> new Finder.ByLabelKey(label, name))
        .orElse(null);
  }

  /** The indexes that hold every node or edge that a variable of this match could stand for. */
  List<ValueIndex> indexes(Variable entity) {
    return indexes.computeIfAbsent(
        entity, _ -> isNode(entity) ? nodeIndexes(entity) : edgeIndexes(entity));
  }

  private List<ValueIndex> nodeIndexes(Variable node) {
    return layout.indexedLabels.stream()
        .filter(label -> demands(node, label) || isImplied(node, label))
        .flatMap(label -> statistics.indexes(false, label).stream())
        .toList();
  }

  /** Whether every node of a node's tables has a label. Only a table's own label can be so. */
  private boolean isImplied(Variable node, String label) {
    Set<StoredNodes> own = tables(node);
    return own.size() == 1
        && statistics.ownLabel(own.iterator().next()).equals(label)
        && statistics.keepsOwnLabel(own.iterator().next());
  }

  private List<ValueIndex> edgeIndexes(Variable edge) {
    return match.links().stream()
        .filter(
            link -> link.edge().equals(edge) && link.length() == null && link.types().size() == 1)
        .flatMap(link -> statistics.indexes(true, link.types().getFirst()).stream())
        .toList();
  }

  /** Whether every match has a label on a node. */
  boolean demands(Variable node, String label) {
    return demanded.contains(new Condition.Test(new Expr.HasLabels(node, List.of(label))));
  }

  boolean isNode(Variable variable) {
    return match.nodes().contains(variable) || match.known().contains(variable);
  }

  static boolean touches(Link link, Variable node) {
    return link.left().equals(node) || link.right().equals(node);
  }

  Set<StoredNodes> tables(Variable node) {
    return tables.computeIfAbsent(node, statistics.facts::tables);
  }

  /** The way along a link from one end. Between its ends, a chain may pass any table. */
  HopSet hopSet(Link link, Variable from) {
    return narrowed.computeIfAbsent(List.of(link.edge(), from), _ -> hopsBetweenTables(link, from));
  }

  private HopSet hopsBetweenTables(Link link, Variable from) {
    HopSet hopSet =
        Objects.requireNonNull((from.equals(link.left()) ? fromLeft : fromRight).get(link));
    return link.length() == null
        ? hopSet.between(tables(from), tables(link.otherEnd(from)))
        : hopSet;
  }

  Traversal traversal(Link link, Variable from, boolean into) {
    boolean keepsEdge =
        required.variables().contains(link.edge())
            || conditions.stream().anyMatch(it -> waitsFor(it).contains(link.edge()));
    HopSet back =
        Objects.requireNonNull((from.equals(link.left()) ? fromRight : fromLeft).get(link));
    return new Traversal(
        link,
        from,
        hopSet(link, from),
        link.length() == null ? hopSet(link, link.otherEnd(from)) : back,
        into,
        keepsEdge,
        edgeTests.getOrDefault(link, List.of()));
  }

  /** The variables of this match that must be assigned before a condition is tried. */
  Set<Variable> waitsFor(Condition condition) {
    return waits.computeIfAbsent(
        condition,
        _ ->
            condition instanceof Condition.Test(Expr test) && test.hasRandom()
                ? defined
                : waitsFor(condition.reads()));
  }

  Set<Variable> waitsFor(Set<Variable> reads) {
    return reads.stream().filter(defined::contains).collect(Collectors.toSet());
  }

  /** Whether nothing depends on a node but the one link that it is on, if any. */
  boolean isUnread(Variable node, List<Condition> absorbed) {
    return match.nodes().contains(node)
        && !required.variables().contains(node)
        && match.links().stream().filter(link -> touches(link, node)).count() <= 1
        && conditions.stream()
            .noneMatch(it -> !absorbed.contains(it) && waitsFor(it).contains(node));
  }

  /** Tells later steps what this match found out about its new nodes and edges. */
  void publish() {
    for (Variable node : match.nodes()) {
      Set<StoredNodes> own = optimized ? tables(node) : statistics.facts.tables(node);
      statistics.facts.learn(
          node,
          new VariableFacts.Node(
              own,
              estimates.distinct(node),
              !optimized || match.optional(),
              name -> own.stream().allMatch(table -> key(node, table, name) != null),
              indexes(node)));
    }
    match.links().forEach(link -> statistics.facts.learn(link.edge(), hopSet(link, link.left())));
  }
}
