package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.PathPattern;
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
  private final List<Link> links = new ArrayList<>();
  private final Set<Expr.Name> edgeNames = new HashSet<>();

  /** Properties are bound last, as they may read any variable of the clause. */
  private final List<Map.Entry<Variable, Expr>> properties = new ArrayList<>();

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
    checkSize(patterns.stream().mapToInt(it -> it.edges().size()).sum());
    List<Expr> paths = patterns.stream().map(this::path).toList();
    var binder = new ExpressionBinder(scope);
    properties.forEach(
        entry ->
            conditions.addProperties(entry.getKey(), binder.map((Expr.MapOf) entry.getValue())));
    if (where != null) {
      conditions.add(binder.condition(where, "WHERE"));
    }
    steps.add(
        context.source.markLike(
            new Step.Match(
                List.copyOf(nodes), List.copyOf(known), links, conditions.all(), optional),
            patterns.getFirst()));
    variables.assignPaths();
    return paths;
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
    for (int i = 0; i < pattern.edges().size(); i++) {
      PathPattern.EdgePattern written = pattern.edges().get(i);
      Length length =
          written.length() == null && pattern.search() != Search.EVERY
              ? new Length(1, 1)
              : written.length();
      context.hasEdges = true;
      Variable edge = edge(written, length == null ? ValueType.EDGE : ValueType.LIST);
      Variable right = node(pattern.nodes().get(i + 1));
      links.add(
          context.source.markLike(
              new Link(
                  left,
                  edge,
                  right,
                  written.direction(),
                  written.types().stream().distinct().toList(),
                  length,
                  pattern.search(),
                  clause),
              written));
      hops.add(edge);
      left = right;
    }
    return variables.path(pattern, start, hops);
  }

  private void checkShortest(PathPattern pattern) {
    if (pattern.edges().size() != 1) {
      throw context.error(
          "InvalidShortestPath",
          pattern,
          "A shortest path needs a pattern with one relationship, as in (a)-[*]-(b).");
    }
    Length length = pattern.edges().getFirst().length();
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
          pattern.edges().getFirst(),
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
    conditions.addLabels(node, written.labels(), written);
    expect(node, written.properties());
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
    return edge;
  }

  private void expect(Variable owner, @Nullable Expr written) {
    PatternConditions.requireMap(written, "MATCH", context);
    if (written != null) {
      properties.add(Map.entry(owner, written));
    }
  }
}
