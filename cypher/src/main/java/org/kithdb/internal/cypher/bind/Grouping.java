package org.kithdb.internal.cypher.bind;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;

/** The keys and the aggregates of one projection. */
final class Grouping {
  private final Context context;
  private final ExpressionBinder ungrouped;
  private final Scope grouped;
  private final Set<Variable> keys = new LinkedHashSet<>();
  private final Set<Expr> compoundKeys = new HashSet<>();
  private final Map<Expr, Step.Aggregation> aggregations = new LinkedHashMap<>();

  Grouping(Scope scope) {
    context = scope.context;
    ungrouped = new ExpressionBinder(scope);
    grouped = scope.grouped();
  }

  /** Only a key that is a variable or a property may appear again beside an aggregate. */
  void addKey(Expr written, Variable key) {
    keys.add(key);
    if (written instanceof Expr.Name(String name)) {
      grouped.put(name, key);
    } else if (Written.isSimple(written)) {
      grouped.project(written, key);
    } else {
      compoundKeys.add(written);
    }
  }

  /** Binds an expression with aggregates in it, to be evaluated after the {@link #step}. */
  Expr bind(Expr written) {
    return new ExpressionBinder(grouped, this).bind(written);
  }

  /** The variable that will hold an aggregate's result. */
  Variable aggregate(Expr.Invocation written) {
    for (Expr argument : written.arguments()) {
      if (Written.hasAggregate(argument)) {
        throw context.error(
            "NestedAggregation",
            argument,
            "An aggregate cannot be inside another. Compute the inner one in a WITH first.");
      }
      if (Written.contains(
          argument,
          part -> part instanceof Expr.Invocation call && Written.nameOf(call).equals("rand"))) {
        throw context.error(
            "NonConstantExpression",
            argument,
            "rand() cannot be inside an aggregate. Compute it in a WITH first.");
      }
    }
    return aggregations
        .computeIfAbsent(
            Written.canonical(written),
            _ -> {
              Expr.Invocation call = Invocations.checked(written, ungrouped);
              return new Step.Aggregation(context.value("", context.types.of(call), written), call);
            })
        .result();
  }

  Step step() {
    return new Step.Aggregate(List.copyOf(keys), List.copyOf(aggregations.values()));
  }

  /** Lets ORDER BY and WHERE repeat the aggregates. */
  void projectInto(Scope scope) {
    aggregations.forEach((written, aggregation) -> scope.project(written, aggregation.result()));
  }

  void checkSortKey(Expr written) {
    if (!compoundKeys.isEmpty()
        && Written.hasAggregate(written)
        && Written.contains(written, compoundKeys::contains)) {
      throw context.error(
          "AmbiguousAggregationExpression",
          written,
          "Beside an aggregate, ORDER BY can repeat only variables and properties. Name the column with AS, and use that name.");
    }
  }
}
