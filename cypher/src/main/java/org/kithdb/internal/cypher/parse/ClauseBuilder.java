package org.kithdb.internal.cypher.parse;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Edit;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.*;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LoadContext;

/** Builds queries and their clauses. */
final class ClauseBuilder {
  private final String text;
  private final Marks marks;
  private final Depth subqueries = new Depth(Limit.SUBQUERIES);
  private final ExpressionBuilder expressions;
  private final PatternBuilder patterns;
  private final LoadingBuilder loading;

  ClauseBuilder(String text, Marks marks) {
    this.text = text;
    this.marks = marks;
    expressions = new ExpressionBuilder(marks, this, subqueries);
    patterns = new PatternBuilder(marks, expressions);
    loading = new LoadingBuilder(marks, expressions);
  }

  Clause.Query query(QueryContext rule) {
    List<UnionContext> unions = rule.union();
    boolean all = !unions.isEmpty() && unions.getFirst().ALL() != null;
    for (UnionContext union : unions) {
      if ((union.ALL() != null) != all) {
        throw marks.error(
            union.getStart(),
            "InvalidClauseComposition",
            "UNION and UNION ALL cannot be mixed. Put one of them inside CALL { }.");
      }
    }
    return marks.at(
        rule, new Clause.Query(rule.branch().stream().map(this::clauses).toList(), all));
  }

  private List<Clause> clauses(BranchContext rule) {
    return rule.clause().stream().map(clause -> marks.at(clause, clause(clause))).toList();
  }

  private Clause clause(ClauseContext rule) {
    return switch (rule) {
      case MatchContext it ->
          new Clause.Match(
              it.OPTIONAL() != null, patterns.all(it.patterns()), expressions.where(it.where()));
      case UnwindContext it ->
          new Clause.Unwind(expressions.of(it.expression()), marks.variable(it.variable()));
      case WithContext it ->
          new Clause.With(projection(it.projection()), expressions.where(it.where()));
      case ReturnContext it -> new Clause.Return(projection(it.projection()));
      case CallSubqueryContext it ->
          loading.batched(
              marks.at(it, new Clause.CallSubquery(subqueries.deeper(() -> query(it.query())))),
              it.inTransactions());
      case LoadContext it -> loading.csv(it.loadCsv());
      case CallProcedureContext it -> call(it);
      case CreateContext it -> new Clause.Create(patterns.all(it.patterns()));
      case MergeContext it -> merge(it);
      case SetContext it -> new Clause.Edits(assignments(it.assignments()));
      case RemoveContext it ->
          new Clause.Edits(
              it.removal().stream().map(each -> marks.at(each, removal(each))).toList());
      case DeleteContext it ->
          new Clause.Delete(it.DETACH() != null, expressions.all(it.expressions()));
      case ForEachContext it ->
          new Clause.ForEach(
              marks.variable(it.variable()),
              expressions.of(it.expression()),
              subqueries.deeper(() -> clauses(it.branch())));
      default -> throw new AssertionError(rule.getClass());
    };
  }

  ExpressionBuilder expressions() {
    return expressions;
  }

  Clause.Projection projection(ProjectionContext rule) {
    return marks.at(
        rule,
        new Clause.Projection(
            rule.DISTINCT() != null,
            rule.STAR() != null,
            rule.item().stream().map(this::item).toList(),
            rule.sortKey().stream().map(this::sortKey).toList(),
            expressions.optional(rule.skip),
            expressions.optional(rule.limit)));
  }

  private Clause.Item item(ItemContext rule) {
    ExpressionContext value = rule.expression();
    return marks.at(
        rule,
        new Clause.Item(
            expressions.of(value),
            rule.variable() == null ? null : marks.variable(rule.variable()),
            text.substring(value.getStart().getStartIndex(), value.getStop().getStopIndex() + 1)));
  }

  private Step.SortKey sortKey(SortKeyContext rule) {
    boolean descending = rule.DESC() != null || rule.DESCENDING() != null;
    return marks.at(rule, new Step.SortKey(expressions.of(rule.expression()), descending));
  }

  private Clause call(CallProcedureContext rule) {
    YieldsContext yields = rule.yields();
    boolean yieldsAll = yields != null && yields.STAR() != null;
    return new Clause.Call(
        rule.name().stream().map(marks::name).collect(joining(".")),
        rule.arguments() == null ? null : expressions.all(rule.arguments().expressions()),
        yields == null || yieldsAll
            ? null
            : yields.yieldItem().stream().map(this::yieldItem).toList(),
        yieldsAll,
        yields == null ? null : expressions.where(yields.where()));
  }

  private Clause.Yield yieldItem(YieldItemContext rule) {
    Expr.Name alias = marks.variable(rule.variable());
    return marks.at(
        rule,
        new Clause.Yield(rule.name() == null ? alias.name() : marks.name(rule.name()), alias));
  }

  private Clause merge(MergeContext rule) {
    List<Edit> onCreate = new ArrayList<>();
    List<Edit> onMatch = new ArrayList<>();
    for (MergeActionContext action : rule.mergeAction()) {
      (action.CREATE() != null ? onCreate : onMatch).addAll(assignments(action.assignments()));
    }
    return new Clause.Merge(patterns.of(rule.pattern()), onCreate, onMatch);
  }

  private List<Edit> assignments(AssignmentsContext rule) {
    List<Edit> items =
        rule.assignment().stream().map(each -> marks.at(each, assignment(each))).toList();
    List<Edit> edits = new ArrayList<>();
    for (int from = 0, to; from < items.size(); from = to) {
      to = from + 1;
      while (to < items.size()
          && items.get(from) instanceof Edit.SetProperty first
          && items.get(to) instanceof Edit.SetProperty next
          && first.owner().equals(next.owner())) {
        to++;
      }
      edits.add(
          to == from + 1
              ? items.get(from)
              : atOnce(items.subList(from, to), rule.assignment(from)));
    }
    return edits;
  }

  /** Neighbouring items on one owner all read before any writes, as {@code owner += {…}} does. */
  private Edit atOnce(List<Edit> items, AssignmentContext place) {
    List<Edit.SetProperty> properties = items.stream().map(Edit.SetProperty.class::cast).toList();
    var values =
        new Expr.MapOf(
            properties.stream().map(Edit.SetProperty::key).toList(),
            properties.stream().map(Edit.SetProperty::value).toList());
    return marks.at(
        place,
        new Edit.SetProperties(properties.getFirst().owner(), marks.at(place, values), false));
  }

  private Edit assignment(AssignmentContext rule) {
    Expr target = expressions.target(rule.target());
    if (rule.labels() != null) {
      return new Edit.SetLabels(
          variable(target, rule.target()), patterns.labels(rule.labels()), true);
    }
    Expr value = expressions.of(rule.expression());
    return rule.EQUAL() != null && target instanceof Expr.Lookup property
        ? new Edit.SetProperty(property.owner(), property.key(), value)
        : new Edit.SetProperties(variable(target, rule.target()), value, rule.EQUAL() != null);
  }

  private Edit removal(RemovalContext rule) {
    Expr target = expressions.target(rule.target());
    if (rule.labels() != null) {
      return new Edit.SetLabels(
          variable(target, rule.target()), patterns.labels(rule.labels()), false);
    }
    if (target instanceof Expr.Lookup property) {
      return new Edit.SetProperty(
          property.owner(), property.key(), marks.at(rule, new Expr.Literal(null)));
    }
    throw marks.unexpected(
        rule.getStart(),
        "REMOVE takes a property, as in n.name, or a label, as in n:Person. To remove a node or a relationship, use DELETE.");
  }

  private Expr variable(Expr target, TargetContext rule) {
    if (target instanceof Expr.Name) {
      return target;
    }
    throw marks.unexpected(rule.getStart(), "Expected the variable of a node or a relationship.");
  }
}
