package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.PathPattern;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;

/** Binds the expressions that run steps of their own. */
final class Subqueries {
  private Subqueries() {}

  /** Whether, or how often, a bare pattern matches. It can name only variables that exist. */
  static Expr test(Expr.Subquery.Kind kind, Expr.PatternTest test, Scope scope) {
    PathPattern pattern = test.pattern();
    pattern.elementNames().forEach(scope::get);
    return subquery(kind, match(pattern, null, scope.inner()), null, test, scope.context);
  }

  /** A pattern as a value, which only a search for the shortest paths can be. */
  static Expr shortestPaths(Expr.PatternTest test, Scope scope) {
    Context context = scope.context;
    if (test.pattern().search() == Search.EVERY) {
      throw context.error(
          "UnexpectedSyntax",
          test,
          "A pattern is not a value. Write EXISTS { ... } for whether it matches, or [p = ... | p] for its paths.");
    }
    List<Step> steps = new ArrayList<>();
    Expr path =
        new MatchBinder(scope.inner(), steps).bind(List.of(test.pattern()), null, false).getFirst();
    return subquery(
        test.pattern().search() == Search.ONE_SHORTEST
            ? Expr.Subquery.Kind.FIRST
            : Expr.Subquery.Kind.COLLECT,
        steps,
        path,
        test,
        context);
  }

  static Expr comprehension(Expr.PatternComprehension written, Scope scope) {
    Scope inner = scope.inner();
    List<Step> steps = match(written.pattern(), written.where(), inner);
    return subquery(
        Expr.Subquery.Kind.COLLECT,
        steps,
        new ExpressionBinder(inner).bind(written.projection()),
        written,
        scope.context);
  }

  static Expr nested(Expr.Nested written, Scope scope) {
    Table table = Queries.open(written.query(), _ -> scope.inner());
    List<Step> steps = table.steps();
    if (steps.stream().anyMatch(Step::writes)) {
      throw scope.context.error(
          "InvalidClauseComposition",
          written,
          "%s { ... } cannot change the graph. Use CALL { ... } for that."
              .formatted(written.kind()));
    }
    if (written.kind() != Expr.Subquery.Kind.COLLECT) {
      return subquery(written.kind(), steps, null, written, scope.context);
    }
    if (table.outputs().size() != 1) {
      throw scope.context.error(
          "InvalidClauseComposition",
          written,
          "COLLECT { ... } must end with a RETURN of exactly one column.");
    }
    return subquery(written.kind(), steps, table.outputs().getFirst(), written, scope.context);
  }

  private static List<Step> match(PathPattern pattern, @Nullable Expr where, Scope inner) {
    List<Step> steps = new ArrayList<>();
    new MatchBinder(inner, steps).bind(List.of(pattern), where, false);
    return steps;
  }

  private static Expr subquery(
      Expr.Subquery.Kind kind,
      List<Step> steps,
      @Nullable Expr projection,
      Expr written,
      Context context) {
    ValueType type =
        switch (kind) {
          case EXISTS -> ValueType.BOOLEAN;
          case COUNT -> ValueType.INTEGER;
          case COLLECT -> ValueType.LIST;
          case FIRST -> ValueType.PATH;
        };
    if (kind != Expr.Subquery.Kind.COUNT) {
      return context.made(new Expr.Subquery(kind, steps, projection), type, written);
    }
    Variable rows = context.variable("", type, written);
    var count = new Step.Aggregation(rows, new Expr.Invocation("count", false, List.of()));
    List<Step> counted = new ArrayList<>(steps);
    counted.add(new Step.Aggregate(List.of(), List.of(count)));
    return context.made(new Expr.Subquery(kind, counted, rows), type, written);
  }
}
