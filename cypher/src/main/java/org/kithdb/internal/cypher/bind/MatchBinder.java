package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.LabelExpression;
import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.PathPattern;
import org.kithdb.internal.cypher.ast.Route;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.query.QueryException;

/** Binds the patterns of one MATCH, or of an expression. */
final class MatchBinder {
  /** Each pair of them must differ, so planning grows faster than the pattern. */
  private static final int MOST_EDGES = 100;

  private final Scope scope;
  private final Context context;
  private final List<Step> steps;
  private final PatternVariables variables;
  private final PatternConditions conditions;
  private final int clause;
  private final Set<Variable> nodes = new LinkedHashSet<>();
  private final Set<Variable> known = new LinkedHashSet<>();
  private final Set<Expr.Name> edgeNames = new HashSet<>();

  /** The nodes as they are written, from left to right. */
  private final List<Variable> positions = new ArrayList<>();

  // Expressions are bound last, as they may read any variable of the clause.
  private final List<Supplier<Link>> links = new ArrayList<>();
  private final List<Consumer<ExpressionBinder>> unbound = new ArrayList<>();

  MatchBinder(Scope scope, List<Step> steps) {
    this.scope = scope;
    this.steps = steps;
    context = scope.context;
    variables = new PatternVariables(scope, steps);
    conditions = new PatternConditions(context);
    clause = context.nextClause();
  }

  /** Adds the steps and the names, and returns each pattern's path. */
  List<Expr> bind(List<PathPattern> patterns, @Nullable Expr where, boolean optional) {
    checkSize(patterns.stream().mapToInt(PathPattern::size).sum());
    for (PathPattern pattern : patterns) {
      if (pattern.selector() != null && patterns.size() > 1) {
        throw context.error(
            "InvalidShortestPath",
            pattern,
            "A pattern with a selector must be alone in its MATCH. Give the others a MATCH of their own.");
      }
    }
    List<Expr> paths = patterns.stream().map(this::path).toList();
    PathPattern first = patterns.getFirst();
    PathPattern.Selector selector = first.selector();
    if (selector == null || first.connections().isEmpty()) {
      steps.add(context.source.markLike(match(where, optional), first));
    } else {
      var selection = new PathSelection(context, match(null, false), positions, paths.getFirst());
      steps.addAll(
          selection.steps(
              selector,
              where == null ? null : new ExpressionBinder(scope).condition(where, "WHERE")));
    }
    variables.assignDerived();
    return paths;
  }

  private Step.Match match(@Nullable Expr where, boolean optional) {
    var binder = new ExpressionBinder(scope);
    unbound.forEach(part -> part.accept(binder));
    if (where != null) {
      conditions.add(binder.condition(where, "WHERE"));
    }
    var match =
        new Step.Match(
            List.copyOf(nodes),
            List.copyOf(known),
            links.stream().map(Supplier::get).toList(),
            conditions.all(),
            optional);
    for (Link link : match.links()) {
      if (link.prerequisites().stream()
          .anyMatch(read -> !read.holdsId() && match.defines().contains(read))) {
        throw context.error(
            "UnexpectedSyntax",
            link,
            "A quantified pattern cannot read a path or a group of its own MATCH. Test that in the WHERE after the pattern.");
      }
    }
    return match;
  }

  static void checkSize(int edges) {
    if (edges > MOST_EDGES) {
      throw new LimitException(
          "A pattern to match has more than %d relationships. Use a length, as in -[:KNOWS*200]->, or split it with WITH."
              .formatted(MOST_EDGES));
    }
  }

  private Expr path(PathPattern pattern) {
    if (pattern.search() != Search.EVERY) {
      checkShortest(pattern);
    }
    Variable start = node(pattern.nodes().getFirst());
    Variable left = start;
    List<Variable> hops = new ArrayList<>();
    for (int i = 0; i < pattern.connections().size(); i++) {
      context.hasEdges = true;
      PathPattern.NodePattern next = pattern.nodes().get(i + 1);
      hops.add(
          switch (pattern.connections().get(i)) {
            case PathPattern.EdgePattern it -> link(left, it, next, pattern.search());
            case PathPattern.QuantifiedPattern it -> repetition(left, it, next);
          });
      left = positions.getLast();
    }
    pattern.conditions().forEach(this::expectTrue);
    return variables.path(pattern, start, hops);
  }

  /** Returns the variable of its edge, or of its edges. */
  private Variable link(
      Variable left, PathPattern.EdgePattern written, PathPattern.NodePattern next, Search search) {
    Length length =
        written.length() == null && search != Search.EVERY ? new Length(1, 1) : written.length();
    Variable edge = edge(written, length == null ? ValueType.EDGE : ValueType.LIST);
    List<LabelExpression> choices = written.types().disjuncts();
    List<String> types =
        LabelExpression.areNames(choices) ? LabelExpression.namesIn(choices) : List.of();
    if (types.isEmpty()) {
      expectLabels(edge, written.types().conjuncts(), written);
    }
    var link =
        new Link(left, edge, node(next), written.direction(), types, length, search, clause, null);
    links.add(() -> context.source.markLike(link, written));
    return edge;
  }

  /**
   * Inside the pattern each name stands for one node or edge, and outside it for a list of them.
   */
  private Variable repetition(
      Variable left, PathPattern.QuantifiedPattern written, PathPattern.NodePattern next) {
    PathPattern pattern = written.body();
    for (Expr.Name name : pattern.elementNames()) {
      if (scope.find(name) != null) {
        throw context.error(
            "VariableAlreadyBound",
            name,
            "The variable %s is already defined, but a quantified pattern makes a new list of each of its own. Choose another name."
                .formatted(name.name()));
      }
    }
    var body = new MatchBinder(scope.inner(), steps);
    body.path(pattern);
    Variable edges = groups(left, pattern);
    Variable right = node(next);
    links.add(
        () -> {
          var segment = new Route.Segment(body.match(null, false), body.positions, written.times());
          var route = new Route(List.of(segment), 0, List.of(), List.of());
          return context.source.markLike(
              route.link(left, edges, right, Search.EVERY, clause), written);
        });
    return edges;
  }

  /**
   * Declares the group variables of a quantified pattern, and returns the list of all its edges.
   */
  private Variable groups(Variable start, PathPattern body) {
    List<Expr.@Nullable Name> names = new ArrayList<>();
    for (int i = 0; i < body.nodes().size(); i++) {
      names.add(body.nodes().get(i).name());
      if (i < body.connections().size()) {
        names.add(((PathPattern.EdgePattern) body.connections().get(i)).name());
      }
    }
    int width = body.connections().size();
    // The group of an only edge is that list itself.
    Variable edges =
        variables.declare(width == 1 ? names.set(1, null) : null, ValueType.LIST, body);
    var path = new Expr.PathOf(start, List.of(edges));
    for (int element = 0; element < names.size(); element++) {
      Expr.Name name = names.get(element);
      if (name != null && names.indexOf(name) == element) {
        variables.derive(
            name, context.made(new Expr.GroupOf(path, element, width), ValueType.LIST, name));
      }
    }
    return edges;
  }

  private void checkShortest(PathPattern pattern) {
    if (pattern.connections().size() != 1
        || !(pattern.connections().getFirst() instanceof PathPattern.EdgePattern edge)) {
      throw context.error(
          "InvalidShortestPath",
          pattern,
          "A shortest path needs a pattern with one relationship, as in (a)-[*]-(b). For any other, use SHORTEST 1.");
    }
    Length length = edge.length();
    Expr.Name start = pattern.nodes().getFirst().name();
    if (start != null
        && start.equals(pattern.nodes().getLast().name())
        && (length == null || length.min() > 0)) {
      throw context.source.error(
          QueryException.Kind.UNSUPPORTED,
          "InvalidShortestPath",
          pattern,
          "A shortest path finds no cycles. Match the first relationship apart, as in (a)-->(b), shortestPath((b)-[*0..]->(a)).");
    }
    if (length != null && length.min() > 1) {
      throw context.source.error(
          QueryException.Kind.UNSUPPORTED,
          "InvalidShortestPath",
          edge,
          "A shortest path's least length must be 0 or 1. Put a greater one in WHERE, as length(p) >= %d."
              .formatted(length.min()));
    }
  }

  private Variable node(PathPattern.NodePattern written) {
    Variable node = variables.existingNode(written.name());
    if (node == null) {
      node = variables.declare(written.name(), ValueType.NODE, written);
      nodes.add(node);
    } else if (!nodes.contains(node)) {
      known.add(node);
    }
    positions.add(node);
    List<LabelExpression> labels = written.labels().conjuncts();
    conditions.addLabels(node, LabelExpression.namesIn(labels), written);
    expectLabels(
        node,
        labels.stream().filter(it -> !(it instanceof LabelExpression.Named)).toList(),
        written);
    expect(node, written.properties());
    expectTrue(written.where());
    return node;
  }

  private Variable edge(PathPattern.EdgePattern written, ValueType type) {
    Expr.Name name = written.name();
    Expr existing = variables.existing(name, type);
    if (name != null && !edgeNames.add(name)) {
      throw context.error(
          "RelationshipUniquenessViolation",
          name,
          "The relationship %s appears twice, but one MATCH never uses a relationship twice."
              .formatted(name.name()));
    }
    Variable edge = variables.declare(existing == null ? name : null, type, written);
    if (existing != null) {
      conditions.add(
          context.made(
              new Expr.Binary(BinaryOp.EQUAL, edge, existing), ValueType.BOOLEAN, written));
    }
    expect(edge, written.properties());
    expectTrue(written.where());
    return edge;
  }

  private void expect(Variable owner, @Nullable Expr written) {
    PatternConditions.requireMap(written, "MATCH", context);
    if (written != null) {
      unbound.add(binder -> conditions.addProperties(owner, binder.map((Expr.MapOf) written)));
    }
  }

  private void expectLabels(Variable owner, List<LabelExpression> all, Object place) {
    for (LabelExpression labels : all) {
      unbound.add(
          binder ->
              conditions.addTest(
                  owner, each -> new LabelConditions(binder, each, place).of(labels), place));
    }
  }

  private void expectTrue(@Nullable Expr where) {
    if (where != null) {
      unbound.add(binder -> conditions.add(binder.condition(where, "WHERE")));
    }
  }
}
