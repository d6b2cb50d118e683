package org.kithdb.internal.cypher.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;

/** Points out labels, types and properties that a query reads and the graph has never had. */
public final class Warnings {
  private static final int MOST_SUGGESTED_FROM = 500;

  private final Statistics statistics;
  private final Set<String> warnings = new LinkedHashSet<>();

  private Warnings(Statistics statistics) {
    this.statistics = statistics;
  }

  public static List<String> of(List<Step> steps, Statistics statistics) {
    var found = new Warnings(statistics);
    found.check(steps);
    return List.copyOf(found.warnings);
  }

  private void check(List<Step> steps) {
    for (Step step : steps) {
      if (step.writes()) {
        // From here on, the statement may have made the names itself.
        return;
      }
      if (step instanceof Step.Union union) {
        union.branches().forEach(branch -> check(branch.steps()));
        continue;
      }
      if (step instanceof Step.Match match) {
        match.links().forEach(link -> link.types().forEach(type -> checkType(type)));
      }
      step.inputs().forEach(this::check);
    }
  }

  private void check(Expr expression) {
    if (expression instanceof Expr.Subquery subquery) {
      check(subquery.steps());
      return;
    }
    if (expression instanceof Expr.HasLabels(Variable owner, List<String> labels)
        && owner.kind() == Variable.Kind.NODE) {
      labels.forEach(
          label ->
              check(
                  "No node has the label",
                  label,
                  schema -> schema.hasLabel(label),
                  SchemaView::labelNames));
    } else if (expression instanceof Expr.Lookup(Variable owner, String key) && owner.holdsId()) {
      check("Nothing has the property", key, schema -> schema.hasKey(key), SchemaView::keyNames);
    }
    expression.children().forEach(this::check);
  }

  private void checkType(String type) {
    check(
        "No relationship has the type",
        type,
        schema -> schema.sharedType(type) != null || !schema.ownRelations(type).isEmpty(),
        SchemaView::typeNames);
  }

  private void check(
      String complaint,
      String name,
      Predicate<SchemaView> isKnown,
      Function<SchemaView, Stream<String>> known) {
    // Only an unknown name can change without the layout.
    if (!isKnown.test(statistics.schema()) && !statistics.resolve(isKnown::test)) {
      List<String> some = known.apply(statistics.schema()).limit(MOST_SUGGESTED_FROM).toList();
      warnings.add(complaint + " " + name + "." + Suggestion.of(name, some));
    }
  }
}
