package org.kithdb.internal.cypher.bind;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;

/** Binds one WITH or RETURN: its columns, then DISTINCT, ORDER BY, SKIP and LIMIT, and WHERE. */
final class ProjectionBinder {
  private final Clause clause;
  private final Clause.Projection projection;
  private final Scope scope;
  private final Context context;
  private final List<Step> steps;
  private final Grouping grouping;

  /** Each column's expression as written, in the order of the result. */
  private final Map<String, Expr> items = new LinkedHashMap<>();

  private final Map<String, Variable> columns = new HashMap<>();

  private ProjectionBinder(
      Clause clause, Clause.Projection projection, Scope scope, List<Step> steps) {
    this.clause = clause;
    this.projection = projection;
    this.scope = scope;
    this.steps = steps;
    context = scope.context;
    grouping = new Grouping(scope);
  }

  /** Returns the scope of the clauses that follow. */
  static Scope with(Clause.With clause, Scope scope, List<Step> steps) {
    var binder = new ProjectionBinder(clause, clause.projection(), scope, steps);
    binder.bind(clause.where());
    for (Clause.Item item : clause.projection().items()) {
      if (item.alias() == null
          && !(item.value() instanceof Expr.Name || item.value() instanceof Expr.MapProjection)) {
        throw scope.context.error(
            "NoExpressionAlias",
            item.value(),
            "An expression in WITH needs a name. Add AS and a name after it.");
      }
    }
    Scope next = scope.next();
    binder.columns.forEach(next::put);
    return next;
  }

  static Table result(Clause.Return clause, Scope scope, List<Step> steps) {
    var binder = new ProjectionBinder(clause, clause.projection(), scope, steps);
    binder.bind(null);
    List<String> names = List.copyOf(binder.items.keySet());
    if (names.isEmpty() && !scope.isInner()) {
      throw scope.context.error(
          "NoVariablesInScope", clause, "RETURN * has no variables to return.");
    }
    return new Table(steps, names, names.stream().map(binder::column).toList());
  }

  private void bind(@Nullable Expr where) {
    listItems();
    boolean aggregates = assignColumns();
    if (projection.distinct()) {
      add(
          new Step.Aggregate(
              items.keySet().stream().map(this::column).distinct().toList(), List.of()));
    }
    var binder =
        new ExpressionBinder(aggregates || projection.distinct() ? scopeOfGroups() : scope.inner());
    columns.forEach(binder.scope::put);
    if (!projection.order().isEmpty()) {
      ExpressionBinder sorter =
          aggregates || projection.distinct() ? binder : new ExpressionBinder(scopeOfSort());
      add(new Step.Sort(projection.order().stream().map(key -> sortKey(key, sorter)).toList()));
    }
    if (projection.skip() != null || projection.limit() != null) {
      add(
          new Step.Page(
              rowCount(projection.skip(), "SKIP", binder),
              rowCount(projection.limit(), "LIMIT", binder)));
    }
    if (where != null) {
      add(new Step.Filter(binder.condition(where, "WHERE")));
    }
  }

  private void listItems() {
    if (projection.star()) {
      scope.ownNames().stream()
          .sorted()
          .forEach(name -> items.put(name, context.source.markLike(new Expr.Name(name), clause)));
    }
    Set<String> named = new HashSet<>();
    for (Clause.Item item : projection.items()) {
      Expr place =
          item.alias() != null
              ? item.alias()
              : item.value() instanceof Expr.MapProjection map ? map.owner() : item.value();
      String name = place instanceof Expr.Name(String given) ? given : item.text();
      if (!named.add(name)) {
        throw context.error(
            "ColumnNameConflict",
            place,
            "Two columns are named %s. Rename one with AS.".formatted(name));
      }
      items.put(name, item.value());
    }
  }

  /** Returns whether any column aggregates. */
  private boolean assignColumns() {
    var binder = new ExpressionBinder(scope);
    Map<String, Expr> aggregating = new LinkedHashMap<>();
    items.forEach(
        (name, written) -> {
          if (Written.hasAggregate(written)) {
            aggregating.put(name, written);
          } else {
            assign(name, binder.bind(written));
          }
        });
    if (aggregating.isEmpty()) {
      return false;
    }
    items.forEach(
        (name, written) -> {
          if (!aggregating.containsKey(name)) {
            grouping.addKey(written, column(name));
          }
        });
    aggregating.replaceAll((_, written) -> grouping.bind(written));
    add(grouping.step());
    aggregating.forEach(this::assign);
    return true;
  }

  private void assign(String name, Expr value) {
    if (value instanceof Variable variable && variable.kind() != Variable.Kind.PARAMETER) {
      columns.put(name, variable);
    } else {
      Variable variable = context.variable(name, context.types.of(value), value);
      add(new Step.Let(variable, value));
      columns.put(name, variable);
    }
  }

  private Variable column(String name) {
    return Objects.requireNonNull(columns.get(name));
  }

  /** After <code>n {.a, b: 1}</code>, ORDER BY still reads n itself, but n.b is the map's. */
  private Scope scopeOfSort() {
    Scope sorting = scope.inner();
    Map<String, Variable> visible = new HashMap<>(columns);
    for (Clause.Item item : projection.items()) {
      if (item.alias() == null
          && item.value()
              instanceof Expr.MapProjection(Expr.Name owner, var _, Expr.MapOf entries)) {
        visible.remove(owner.name());
        for (int i = 0; i < entries.keys().size(); i++) {
          var read = new Expr.Lookup(owner, entries.keys().get(i));
          if (!read.equals(entries.values().get(i))
              && projection.order().stream()
                  .anyMatch(key -> Written.contains(key.value(), read::equals))) {
            Variable entry = context.value(read.key(), ValueType.ANY, item.value());
            add(
                new Step.Let(
                    entry,
                    context.made(
                        new Expr.Lookup(column(owner.name()), read.key()),
                        ValueType.ANY,
                        item.value())));
            sorting.project(read, entry);
          }
        }
      }
    }
    visible.forEach(sorting::put);
    return sorting;
  }

  /** The old variables are gone, but an expression that was projected may be repeated. */
  private Scope scopeOfGroups() {
    Scope groups = scope.next();
    if (projection.order().isEmpty()
        && !(clause instanceof Clause.With with && with.where() != null)) {
      return groups;
    }
    grouping.projectInto(groups);
    items.forEach(
        (name, written) -> {
          if (written instanceof Expr.Name(String old)) {
            groups.put(old, column(name));
          } else if (!Written.contains(written, this::isRedefined)) {
            groups.project(written, column(name));
          }
        });
    return groups;
  }

  /** Whether it is a name that a column gives to something else. */
  private boolean isRedefined(Expr written) {
    return written instanceof Expr.Name(String name)
        && !items.getOrDefault(name, written).equals(written);
  }

  private Step.SortKey sortKey(Step.SortKey key, ExpressionBinder binder) {
    grouping.checkSortKey(key.value());
    return new Step.SortKey(binder.bind(key.value()), key.descending());
  }

  private @Nullable Expr rowCount(
      @Nullable Expr written, String keyword, ExpressionBinder visible) {
    if (written == null) {
      return null;
    }
    // A column that repeats the count must not stand in for it.
    Expr count =
        new ExpressionBinder(visible.scope.imported()).bind(written, keyword, ValueType.INTEGER);
    if (count.contains(Expr.Subquery.class::isInstance)
        || count.reads().stream().anyMatch(read -> read.kind() != Variable.Kind.PARAMETER)) {
      throw context.error(
          "NonConstantExpression",
          written,
          keyword + " cannot depend on the rows or the graph. Use a number or a parameter.");
    }
    if (isNegative(count)) {
      throw context.error(
          "NegativeIntegerArgument",
          written,
          keyword + " needs a whole number that is not negative.");
    }
    return count;
  }

  private static boolean isNegative(Expr count) {
    return count instanceof Expr.Unary(UnaryOp sign, Expr.Literal(Long digits))
        ? sign == UnaryOp.MINUS && digits != null && digits > 0
        : count instanceof Expr.Literal(Long value) && value != null && value < 0;
  }

  private void add(Step step) {
    steps.add(context.source.markLike(step, clause));
  }
}
