package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;

/** Binds a query's branches, and joins them by UNION. */
final class Queries {
  private Queries() {}

  /**
   * Binds a query that must return something or change something. Each branch is given its first
   * scope.
   */
  static Table complete(Clause.Query query, Function<List<Clause>, Scope> start) {
    return bind(query, start, true);
  }

  /** Binds a query of which only the number of rows matters, so that it may end with any clause. */
  static Table open(Clause.Query query, Function<List<Clause>, Scope> start) {
    return bind(query, start, false);
  }

  static boolean isUpdate(Clause clause) {
    return clause instanceof Clause.Create
        || clause instanceof Clause.Merge
        || clause instanceof Clause.Edits
        || clause instanceof Clause.Delete
        || clause instanceof Clause.ForEach;
  }

  private static Table bind(
      Clause.Query query, Function<List<Clause>, Scope> start, boolean complete) {
    List<Scope> scopes = query.branches().stream().map(start).toList();
    Context context = scopes.getFirst().context;
    List<Table> tables = new ArrayList<>();
    for (List<Clause> branch : query.branches()) {
      Table table = Clauses.bind(branch, scopes.get(tables.size()));
      if (complete && !canEnd(branch.getLast(), table)) {
        throw context.error(
            "InvalidClauseComposition",
            branch.getLast(),
            "A query cannot end with this clause. Add a RETURN, or a clause that changes the graph.");
      }
      tables.add(table);
      List<String> columns = tables.getFirst().columns();
      if (!Set.copyOf(table.columns()).equals(Set.copyOf(columns))) {
        throw context.error(
            "DifferentColumnsInUnion",
            branch.getLast(),
            "Each part of a UNION must return the same columns, but %s differs from %s."
                .formatted(table.columns(), columns));
      }
    }
    return tables.size() == 1 ? tables.getFirst() : union(query, tables, context);
  }

  private static boolean canEnd(Clause last, Table table) {
    return switch (last) {
      case Clause.Return _, Clause.Finish _ -> true;
      case Clause.OptionalCall it -> it.call().yields() == null;
      case Clause.Call call -> call.yields() == null;
      case Clause.CallSubquery _ -> table.steps().getLast() instanceof Step.ForEach;
      default -> isUpdate(last);
    };
  }

  private static Table union(Clause.Query query, List<Table> tables, Context context) {
    List<String> columns = tables.getFirst().columns();
    List<Step.Branch> branches =
        tables.stream()
            .map(table -> new Step.Branch(table.steps(), table.outputsOf(columns)))
            .toList();
    List<Variable> results = new ArrayList<>();
    for (String column : columns) {
      List<Variable> sources =
          branches.stream().map(branch -> branch.outputs().get(results.size())).toList();
      results.add(context.variable(column, context.types.ofEither(sources), sources.getFirst()));
    }
    var union = new Step.Union(branches, results, false);
    return new Table(
        query.all() || columns.isEmpty()
            ? List.of(union)
            : List.of(union, new Step.Aggregate(results, List.of())),
        columns,
        results);
  }
}
