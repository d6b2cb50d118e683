package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.LabelExpression;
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
    binder.variables.assignDerived();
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
    binder.variables.assignDerived();
  }

  /** Returns the pattern's nodes, from left to right. */
  private List<Variable> path(PathPattern pattern) {
    if (pattern.search() != Search.EVERY || pattern.selector() != null) {
      throw context.error(
          "InvalidShortestPath", pattern, "A shortest path can be matched, but not created.");
    }
    pattern.conditions().forEach(this::refuseWhere);
    List<Variable> ends =
        pattern.nodes().stream().map(node -> node(node, pattern.connections().isEmpty())).toList();
    List<Variable> hops = new ArrayList<>();
    for (int i = 0; i < pattern.connections().size(); i++) {
      hops.add(edge(ends.get(i), single(pattern.connections().get(i)), ends.get(i + 1)));
    }
    variables.path(pattern, ends.getFirst(), hops);
    return ends;
  }

  private PathPattern.EdgePattern single(PathPattern.Connection written) {
    if (written instanceof PathPattern.EdgePattern edge) {
      return edge;
    }
    throw context.error(
        "CreatingVarLength", written, "%s cannot make a quantified pattern.".formatted(keyword()));
  }

  private void refuseWhere(@Nullable Expr where) {
    if (where != null) {
      throw context.error(
          "UnexpectedSyntax",
          where,
          "%s cannot have WHERE in its pattern. Use MATCH to filter.".formatted(keyword()));
    }
  }

  private Variable node(PathPattern.NodePattern written, boolean alone) {
    refuseWhere(written.where());
    LabelExpression labels = written.labels();
    if (!labels.isDefinite()) {
      throw context.error(
          "UnexpectedSyntax",
          written,
          "%s needs the labels themselves, as in :A:B or :$(list), with no |, !, %% or $any."
              .formatted(keyword()));
    }
    Expr.Name name = written.name();
    Variable existing = variables.existingNode(name);
    if (name != null && existing != null) {
      if (alone || !labels.conjuncts().isEmpty() || written.properties() != null) {
        throw context.error(
            "VariableAlreadyBound",
            name,
            "The node %s is already defined, so %s can only connect it. Use SET for its labels and properties."
                .formatted(name.name(), keyword()));
      }
      return existing;
    }
    Expr properties = properties(written.properties());
    List<Expr> dynamicLabels =
        labels.inputs().stream().map(new ExpressionBinder(scope)::names).toList();
    if (Stream.concat(dynamicLabels.stream(), Stream.ofNullable(properties))
        .flatMap(it -> it.reads().stream())
        .anyMatch(edges::containsKey)) {
      // A step creates its nodes before its edges.
      steps.add(takeCreation());
    }
    Variable node = variables.declare(name, ValueType.NODE, written);
    nodes.add(
        context.source.markLike(
            new Step.NewNode(
                node, LabelExpression.namesIn(labels.conjuncts()), dynamicLabels, properties),
            written));
    return node;
  }

  private Variable edge(Variable left, PathPattern.EdgePattern written, Variable right) {
    refuseWhere(written.where());
    Expr properties = properties(written.properties());
    Expr type = type(written.types());
    context.hasEdges = true;
    Variable edge = variables.declare(written.name(), ValueType.EDGE, written);
    if (written.length() != null) {
      throw context.error(
          "CreatingVarLength",
          written,
          "%s cannot make a relationship of variable length.".formatted(keyword()));
    }
    if (type == null) {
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
                leftward ? right : left, edge, type, leftward ? left : right, properties),
            written));
    return edge;
  }

  /** Null unless one type is written. */
  private @Nullable Expr type(LabelExpression types) {
    List<LabelExpression> choices = types.disjuncts().stream().distinct().toList();
    return switch (choices.size() == 1 ? choices.getFirst() : types) {
      case LabelExpression.Named it -> new Expr.Literal(it.name());
      case LabelExpression.Dynamic it when it.all() ->
          new ExpressionBinder(scope).names(it.names());
      default -> null;
    };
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
      node.dynamicLabels()
          .forEach(
              names ->
                  conditions.addTest(
                      node.node(), it -> new Expr.HasDynamicLabels(it, names, true), names));
      conditions.addProperties(node.node(), node.properties());
    }
    MatchBinder.checkSize(creation.edges().size());
    int number = context.nextClause();
    List<Link> links = new ArrayList<>();
    for (int i = 0; i < creation.edges().size(); i++) {
      Step.NewEdge edge = creation.edges().get(i);
      String type = edge.type() instanceof Expr.Literal(String name) ? name : null;
      if (type == null) {
        // Only one name passes both, so that the creation refuses any other number of them.
        for (boolean all : List.of(true, false)) {
          conditions.addTest(
              edge.edge(), it -> new Expr.HasDynamicLabels(it, edge.type(), all), edge.type());
        }
      }
      links.add(
          new Link(
              ends.get(i),
              edge.edge(),
              ends.get(i + 1),
              single(pattern.connections().get(i)).direction(),
              type == null ? List.of() : List.of(type),
              null,
              Search.EVERY,
              number,
              null));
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
