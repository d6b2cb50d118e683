package org.kithdb.internal.cypher.bind;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Edit;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;

/** Binds a list of clauses, each in the scope that those before it leave. */
final class Clauses {
  private final Context context;
  private final List<Step> steps = new ArrayList<>();
  private Scope scope;

  private Clauses(Scope scope) {
    this.scope = scope;
    context = scope.context;
  }

  static Table bind(List<Clause> clauses, Scope scope) {
    var binder = new Clauses(scope);
    for (Clause clause : clauses.subList(0, clauses.size() - 1)) {
      binder.add(clause);
    }
    if (clauses.getLast() instanceof Clause.Return last) {
      return ProjectionBinder.result(last, binder.scope, binder.steps);
    }
    if (!(clauses.getLast() instanceof Clause.Finish)) {
      binder.add(clauses.getLast());
    }
    return Table.of(binder.steps, Map.of());
  }

  private void add(Clause clause) {
    switch (clause) {
      // A selector is several steps, so no one of them can be the optional one.
      case Clause.Match it when it.optional() && it.patterns().getFirst().selector() != null ->
          optionally(inner -> inner.match(it, false), it);
      case Clause.Match it -> match(it, it.optional());
      case Clause.Unwind it -> unwind(it);
      case Clause.With it -> scope = ProjectionBinder.with(it, scope, steps);
      case Clause.Return it ->
          throw context.error(
              "InvalidClauseComposition",
              it,
              "RETURN must be the last clause. Use WITH to carry on.");
      case Clause.Call it -> ProcedureCalls.inQuery(it, scope, steps);
      case Clause.OptionalCall it -> optionally(inner -> inner.add(it.call()), it);
      case Clause.Finish it ->
          throw context.error("InvalidClauseComposition", it, "FINISH must be the last clause.");
      case Clause.CallSubquery it -> call(it);
      case Clause.InTransactions it ->
          throw context.error(
              "InvalidClauseComposition",
              it,
              "IN TRANSACTIONS cannot be inside a subquery or a UNION. Move it to the outer query.");
      case Clause.Create it -> CreateBinder.create(it, scope, steps);
      case Clause.Merge it -> CreateBinder.merge(it, scope, steps);
      case Clause.Edits it -> edits(it);
      case Clause.Delete it -> add(new EditBinder(scope).delete(it), it);
      case Clause.ForEach it -> forEach(it);
    }
  }

  private void add(Step step, Clause clause) {
    steps.add(context.source.markLike(step, clause));
  }

  private void match(Clause.Match clause, boolean optional) {
    int first = steps.size();
    new MatchBinder(scope, steps).bind(clause.patterns(), clause.where(), optional);
    clause.hints().forEach(hint -> Hints.check(hint, steps.subList(first, steps.size()), scope));
  }

  /** Binds steps such that a row for which they give none goes on, with their variables null. */
  private void optionally(Consumer<Clauses> body, Clause clause) {
    var inner = new Clauses(scope.inner());
    body.accept(inner);
    Map<String, Variable> columns = new LinkedHashMap<>();
    for (String name : inner.scope.ownNames()) {
      var written = new Expr.Name(name);
      if (scope.find(written) == null) {
        columns.put(name, (Variable) inner.scope.get(written));
      }
    }
    join(Table.of(inner.steps, columns), true, clause);
  }

  /** An item with a subquery starts a step, so it sees what the earlier ones wrote in every row. */
  private void edits(Clause.Edits clause) {
    List<Edit> edits = new EditBinder(scope).bind(clause.edits());
    int from = 0;
    for (int to = 1; to <= edits.size(); to++) {
      if (to == edits.size()
          || edits.get(to).inputs().stream()
              .anyMatch(input -> input.contains(Expr.Subquery.class::isInstance))) {
        add(new Step.Edits(edits.subList(from, to)), clause);
        from = to;
      }
    }
  }

  private void unwind(Clause.Unwind clause) {
    Expr list = new ExpressionBinder(scope).bind(clause.list());
    Variable item = context.value(clause.item().name(), context.types.ofItems(list), clause.item());
    scope.declare(clause.item(), item);
    add(new Step.Unwind(list, item), clause);
  }

  private void forEach(Clause.ForEach clause) {
    Expr list = new ExpressionBinder(scope).bind(clause.list(), "FOREACH", ValueType.LIST);
    Variable item = context.value(clause.item().name(), context.types.ofItems(list), clause.item());
    var body = new Clauses(scope.inner());
    body.scope.put(item.name(), item);
    body.add(new Step.Unwind(list, item), clause);
    int firstUpdate = body.steps.size();
    for (Clause each : clause.body()) {
      if (!Queries.isUpdate(each)) {
        throw context.error(
            "InvalidClauseComposition",
            each,
            "FOREACH can hold only CREATE, MERGE, SET, REMOVE, DELETE and FOREACH. Use UNWIND or CALL { ... } to read.");
      }
      body.add(each);
    }
    // Each item passes through every clause before the next item starts.
    List<Step> updates = body.steps.subList(firstUpdate, body.steps.size());
    if (updates.size() > 1) {
      var inTurn = new Step.ForEach(List.copyOf(updates));
      updates.clear();
      body.add(inTurn, clause);
    }
    add(new Step.ForEach(body.steps), clause);
  }

  private void call(Clause.CallSubquery clause) {
    Table table = Queries.complete(clause.query(), branch -> scopeOf(branch, clause.imports()));
    if (table.columns().isEmpty()) {
      add(new Step.ForEach(table.steps()), clause);
    } else {
      join(table, clause.optional(), clause);
    }
  }

  /**
   * What the parentheses list stays visible throughout a subquery. Without them, it sees outer
   * variables only in a WITH at its start.
   */
  private Scope scopeOf(List<Clause> branch, Clause.@Nullable Imports imports) {
    if (imports == null) {
      return branch.getFirst() instanceof Clause.With ? scope.imported() : new Scope(context);
    }
    Scope imported = imports.all() ? scope.imported() : new Scope(context);
    imports.names().forEach(name -> imported.put(name.name(), scope.get(name)));
    return imported.inner();
  }

  /** Extends each row by the rows of a table. */
  private void join(Table table, boolean optional, Clause clause) {
    List<Variable> results = new ArrayList<>();
    for (String column : table.columns()) {
      Variable result =
          context.variable(column, context.types.of(table.outputs().get(results.size())), clause);
      scope.declare(context.source.markLike(new Expr.Name(column), clause), result);
      results.add(result);
    }
    add(
        new Step.Union(List.of(new Step.Branch(table.steps(), table.outputs())), results, optional),
        clause);
  }
}
