package org.kithdb.internal.cypher.plan;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.ast.Step;

/**
 * Replaces parts of a step's expressions. Each expression that it rebuilds keeps its place in the
 * text, for errors. It does not look inside a loop or a subquery.
 *
 * @param replacements gives what stands for a part, or null to look further inside it
 */
record Substitution(Function<Expr, @Nullable Expr> replacements, Source source) {
  /** Steps that match or write stay as they are. */
  Step apply(Step step) {
    return switch (step) {
      case Step.Let it -> new Step.Let(it.variable(), apply(it.value()));
      case Step.Filter it -> new Step.Filter(apply(it.condition()));
      case Step.Sort it ->
          new Step.Sort(
              it.keys().stream()
                  .map(key -> new Step.SortKey(apply(key.value()), key.descending()))
                  .toList());
      case Step.Aggregate it ->
          new Step.Aggregate(
              it.keys(),
              it.aggregations().stream()
                  .map(
                      one ->
                          new Step.Aggregation(one.result(), (Expr.Invocation) apply(one.call())))
                  .toList());
      default -> step;
    };
  }

  private Expr apply(Expr expression) {
    Expr replacement = replacements.apply(expression);
    if (replacement != null) {
      return replacement;
    }
    return expression.contains(part -> replacements.apply(part) != null)
        ? source.markLike(withParts(expression), expression)
        : expression;
  }

  private Expr withParts(Expr expression) {
    return switch (expression) {
      case Expr.Unary it -> new Expr.Unary(it.operator(), apply(it.operand()));
      case Expr.Binary it -> new Expr.Binary(it.operator(), apply(it.left()), apply(it.right()));
      case Expr.Invocation it -> new Expr.Invocation(it.name(), it.distinct(), all(it.arguments()));
      case Expr.ListOf it -> new Expr.ListOf(all(it.items()));
      case Expr.MapOf it -> new Expr.MapOf(it.keys(), all(it.values()));
      case Expr.Case it ->
          new Expr.Case(
              it.subject() == null ? null : apply(it.subject()),
              all(it.whens()),
              all(it.thens()),
              it.otherwise() == null ? null : apply(it.otherwise()));
      default -> expression;
    };
  }

  private List<Expr> all(List<Expr> expressions) {
    return expressions.stream().map(this::apply).toList();
  }
}
