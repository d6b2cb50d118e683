package org.kithdb.internal.cypher.bind;

import java.util.List;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.ValueType;

/** Checks that a planner hint speaks of its MATCH. The planner goes by its own estimates. */
final class Hints {
  private Hints() {}

  static void check(Clause.Hint hint, List<Step> match, Scope scope) {
    new ExpressionBinder(scope).bind(hint.variable(), "A hint", ValueType.NODE, ValueType.EDGE);
    String label = hint.label();
    if (label != null && match.stream().noneMatch(step -> mentions(step, label))) {
      throw scope.context.error(
          "InvalidHint",
          hint.variable(),
          "The hint names %s, which is no label or type of its MATCH. Add that to the pattern, or leave the hint out."
              .formatted(label));
    }
  }

  private static boolean mentions(Step step, String label) {
    return (step instanceof Step.Match match
            && match.links().stream().anyMatch(link -> link.types().contains(label)))
        || step.inputs().stream()
            .anyMatch(
                input ->
                    input.contains(
                        part ->
                            part instanceof Expr.HasLabels test && test.labels().contains(label)));
  }
}
