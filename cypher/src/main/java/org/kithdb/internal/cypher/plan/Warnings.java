package org.kithdb.internal.cypher.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.schema.Relation;

/** Points out labels, types and properties that a query reads and the graph has never had. */
public final class Warnings {
  private final Layout layout;
  private final Set<String> types;
  private final Set<String> warnings = new LinkedHashSet<>();

  private Warnings(Layout layout) {
    this.layout = layout;
    types = layout.relations.stream().map(Relation::type).collect(Collectors.toSet());
  }

  public static List<String> of(List<Step> steps, Layout layout) {
    var found = new Warnings(layout);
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
        match
            .links()
            .forEach(
                link ->
                    link.types()
                        .forEach(type -> check("No relationship has the type", type, types)));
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
      labels.forEach(label -> check("No node has the label", label, layout.labels()));
    } else if (expression instanceof Expr.Lookup(Variable owner, String key) && owner.holdsId()) {
      check("Nothing has the property", key, layout.keys());
    }
    expression.children().forEach(this::check);
  }

  private void check(String complaint, String name, Set<String> known) {
    if (!known.contains(name)) {
      warnings.add(complaint + " " + name + "." + Suggestion.of(name, known));
    }
  }
}
