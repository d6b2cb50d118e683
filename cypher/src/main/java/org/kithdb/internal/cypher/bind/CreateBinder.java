package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.PathPattern;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;

/** Binds one CREATE or MERGE. */
final class CreateBinder {
  private final Scope scope;
  private final Context context;
  private final List<Step> steps;
  private final Clause clause;
  private final PatternVariables variables;
  private final List<Step.NewNode> nodes = new ArrayList<>();
  private final Map<Variable, Step.NewEdge> edges = new LinkedHashMap<>();

  private CreateBinder(Clause clause, Scope scope, List<Step> steps) {
    this.clause = clause;
    this.scope = scope;
    this.steps = steps;
    context = scope.context;
    variables = new PatternVariables(scope, steps);
  }

  static void create(Clause.Create clause, Scope scope, List<Step> steps) {
    var binder = new CreateBinder(clause, scope, steps);
    clause.patterns().forEach(binder::path);
    steps.add(binder.takeCreation());
    binder.variables.assignPaths();
  }

  static void merge(Clause.Merge clause, Scope scope, List<Step> steps) {
    var binder = new CreateBinder(clause, scope, steps);
    List<Variable> ends = binder.path(clause.pattern());
    Step.Create creation = binder.takeCreation();
    var edits = new EditBinder(scope);
    steps.add(
        scope.context.source.markLike(
            new Step.Merge(
                binder.matchOf(creation, clause.pattern(), ends),
                creation,
                edits.bind(clause.onCreate()),
                edits.bind(clause.onMatch())),
            clause));
    binder.variables.assignPaths();
  }

  /** Returns the pattern's nodes, from left to right. */
  private List<Variable> path(PathPattern pattern) {
    if (pattern.search() != Search.EVERY) {
      throw context.error(
          "InvalidShortestPath", pattern, "A shortest path can be matched, but not created.");
    }
    List<Variable> ends =
        pattern.nodes().stream().map(node -> node(node, pattern.edges().isEmpty())).toList();
    List<Variable> hops = new ArrayList<>();
    for (int i = 0; i < pattern.edges().size(); i++) {
      hops.add(edge(ends.get(i), pattern.edges().get(i), ends.get(i + 1)));
    }
    variables.path(pattern, ends.getFirst(), hops);
    return ends;
  }

  private Variable node(PathPattern.NodePattern written, boolean alone) {
    Expr.Name name = written.name();
    Variable existing = variables.existingNode(name);
    if (name != null && existing != null) {
      if (alone || !written.labels().isEmpty() || written.properties() != null) {
        throw context.error(
            "VariableAlreadyBound",
            name,
            "The node %s is already defined, so %s can only connect it. Use SET for its labels and properties."
                .formatted(name.name(), keyword()));
      }
      return existing;
    }
    Expr properties = properties(written.properties());
    if (properties != null && properties.reads().stream().anyMatch(edges::containsKey)) {
      // A step creates its nodes before its edges.
      steps.add(takeCreation());
    }
    Variable node = variables.declare(name, ValueType.NODE, written);
    nodes.add(
        context.source.markLike(
            new Step.NewNode(node, context.labels(written.labels()), properties), written));
    return node;
  }

  private Variable edge(Variable left, PathPattern.EdgePattern written, Variable right) {
    Expr properties = properties(written.properties());
    context.hasEdges = true;
    Variable edge = variables.declare(written.name(), ValueType.EDGE, written);
    if (written.length() != null) {
      throw context.error(
          "CreatingVarLength",
          written,
          "%s cannot make a relationship of variable length.".formatted(keyword()));
    }
    if (written.types().size() != 1) {
      throw context.error(
          "NoSingleRelationshipType",
          written,
          "%s needs exactly one type for each relationship, as in -[:KNOWS]->."
              .formatted(keyword()));
    }
    if (written.direction() == Direction.BOTH && clause instanceof Clause.Create) {
      throw context.error(
          "RequiresDirectedRelationship",
          written,
          "CREATE needs one direction for each relationship: -[...]-> or <-[...]-.");
    }
    boolean leftward = written.direction() == Direction.IN;
    edges.put(
        edge,
        context.source.markLike(
            new Step.NewEdge(
                leftward ? right : left,
                edge,
                written.types().getFirst(),
                leftward ? left : right,
                properties),
            written));
    return edge;
  }

  private @Nullable Expr properties(@Nullable Expr written) {
    if (clause instanceof Clause.Merge) {
      PatternConditions.requireMap(written, "MERGE", context);
    }
    if (written == null) {
      return null;
    }
    Expr bound = new ExpressionBinder(scope).bind(written);
    return clause instanceof Clause.Create && bound.contains(Expr.Subquery.class::isInstance)
        ? readAhead(bound)
        : bound;
  }

  /**
   * Runs a map's subqueries for every row first, so that they do not see what the clause creates.
   */
  private Expr readAhead(Expr properties) {
    Set<Variable> reads = properties.reads();
    if (reads.stream().anyMatch(edges::containsKey)
        || nodes.stream().anyMatch(it -> reads.contains(it.node()))) {
      steps.add(takeCreation());
    }
    Variable values = context.value("properties", context.types.of(properties), properties);
    steps.add(context.source.markLike(new Step.Let(values, properties), clause));
    return values;
  }

  private String keyword() {
    return clause instanceof Clause.Merge ? "MERGE" : "CREATE";
  }

  private Step.Create takeCreation() {
    var creation = new Step.Create(List.copyOf(nodes), List.copyOf(edges.values()));
    nodes.clear();
    edges.clear();
    return context.source.markLike(creation, clause);
  }

  /** The match that finds what a creation would make. */
  private Step.Match matchOf(Step.Create creation, PathPattern pattern, List<Variable> ends) {
    var conditions = new PatternConditions(context);
    Set<Variable> known = new LinkedHashSet<>(ends);
    for (Step.NewNode node : creation.nodes()) {
      known.remove(node.node());
      conditions.addLabels(node.node(), node.labels(), node);
      conditions.addProperties(node.node(), node.properties());
    }
    MatchBinder.checkSize(creation.edges().size());
    int number = context.nextClause();
    List<Link> links = new ArrayList<>();
    for (int i = 0; i < creation.edges().size(); i++) {
      Step.NewEdge edge = creation.edges().get(i);
      links.add(
          new Link(
              ends.get(i),
              edge.edge(),
              ends.get(i + 1),
              pattern.edges().get(i).direction(),
              List.of(edge.type()),
              null,
              Search.EVERY,
              number));
      conditions.addProperties(edge.edge(), edge.properties());
    }
    return context.source.markLike(
        new Step.Match(
            creation.nodes().stream().map(Step.NewNode::node).toList(),
            List.copyOf(known),
            links,
            conditions.all(),
            false),
        pattern);
  }
}
