package org.kithdb.internal.cypher.parse;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.ParseTree;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Edit;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.LabelExpression;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.*;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.AssignmentContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.AssignmentsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.BranchContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.CallProcedureContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.CallSubqueryContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ClauseContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.CreateContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.DeleteContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ExpressionContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.FinishContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ForEachContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.HintContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ImportsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ItemContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LabelsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LoadContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.MatchContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.MergeActionContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.MergeContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PagingContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ProjectionContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.QueryContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.RemovalContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.RemoveContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ReturnContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.SetContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.SortKeyContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TargetContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.UnionContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.UnwindContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.WithContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.YieldItemContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.YieldsContext;

/** Builds queries and their clauses. */
final class ClauseBuilder {
  private final String text;
  private final Marks marks;
  private final Depth subqueries = new Depth(Limit.SUBQUERIES);
  private final ExpressionBuilder expressions;
  private final PatternBuilder patterns;
  private final LoadingBuilder loading;
  private final LabelBuilder labels;
  private final Preambles preambles;

  ClauseBuilder(String text, Marks marks) {
    this.text = text;
    this.marks = marks;
    expressions = new ExpressionBuilder(marks, this, subqueries);
    patterns = new PatternBuilder(marks, expressions);
    loading = new LoadingBuilder(marks, expressions);
    labels = new LabelBuilder(marks, expressions);
    preambles = new Preambles(marks);
  }

  Clause.Query query(QueryContext rule) {
    rule.use().forEach(preambles::checkGraph);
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
    List<Clause> clauses = new ArrayList<>();
    List<PagingContext> paging = new ArrayList<>();
    for (ParseTree child : rule.children) {
      if (child instanceof PagingContext it) {
        paging.add(it);
        continue;
      }
      addPaging(paging, clauses);
      paging.clear();
      switch (child) {
        case WithContext it -> addWith(it, clauses);
        case ReturnContext it ->
            clauses.add(marks.at(it, new Clause.Return(projection(it.projection()))));
        case ClauseContext it -> clauses.add(marks.at(it, clause(it)));
        default -> throw new AssertionError(child.getClass());
      }
    }
    addPaging(paging, clauses);
    return clauses;
  }

  private void addWith(WithContext rule, List<Clause> clauses) {
    List<PagingContext> paging = rule.projection().paging();
    // Paging that is out of order stands on its own, unless a WHERE follows it.
    int own = rule.where() == null ? inOrder(paging) : paging.size();
    clauses.add(
        marks.at(
            rule,
            new Clause.With(
                projection(rule.projection(), paging.subList(0, own)),
                expressions.where(rule.where()))));
    addPaging(paging.subList(own, paging.size()), clauses);
    addPaging(rule.paging(), clauses);
  }

  /** ORDER BY, SKIP and LIMIT on their own mean what they would after {@code WITH *}. */
  private void addPaging(List<PagingContext> paging, List<Clause> clauses) {
    for (int from = 0, to; from < paging.size(); from = to) {
      to = from + inOrder(paging.subList(from, paging.size()));
      Clause.Projection all = paged(Clause.Projection.of(List.of()), paging.subList(from, to));
      clauses.add(marks.at(paging.get(from), new Clause.With(all, null)));
    }
  }

  /** How many of the first come in the order ORDER BY, SKIP, LIMIT. */
  private static int inOrder(List<PagingContext> paging) {
    int count = Math.min(1, paging.size());
    while (count < paging.size() && rank(paging.get(count - 1)) < rank(paging.get(count))) {
      count++;
    }
    return count;
  }

  private static int rank(PagingContext rule) {
    return rule.ORDER() != null ? 0 : rule.LIMIT() == null ? 1 : 2;
  }

  private Clause clause(ClauseContext rule) {
    return switch (rule) {
      case MatchContext it ->
          new Clause.Match(
              it.OPTIONAL() != null,
              patterns.all(it.patterns()),
              hints(it.hint()),
              expressions.where(it.where()));
      case UnwindContext it ->
          new Clause.Unwind(expressions.of(it.expression()), marks.variable(it.variable()));
      case CallSubqueryContext it ->
          loading.batched(marks.at(it, subquery(it)), it.inTransactions());
      case LoadContext it -> loading.csv(it.loadCsv());
      case CallProcedureContext it ->
          it.OPTIONAL() == null ? call(it) : new Clause.OptionalCall(marks.at(it, call(it)));
      case FinishContext _ -> new Clause.Finish();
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
    return projection(rule, rule.paging());
  }

  private Clause.Projection projection(ProjectionContext rule, List<PagingContext> paging) {
    if (inOrder(paging) < paging.size()) {
      throw marks.unexpected(
          paging.get(inOrder(paging)).getStart(),
          "Write ORDER BY, SKIP and LIMIT in that order, and each only once.");
    }
    List<Clause.Item> items = rule.item().stream().map(this::item).toList();
    var columns =
        new Clause.Projection(
            rule.DISTINCT() != null, rule.STAR() != null, items, List.of(), null, null);
    return marks.at(rule, paged(columns, paging));
  }

  private Clause.Projection paged(Clause.Projection columns, List<PagingContext> paging) {
    List<Step.SortKey> order = List.of();
    Expr skip = null;
    Expr limit = null;
    for (PagingContext rule : paging) {
      if (rule.ORDER() != null) {
        order = rule.sortKey().stream().map(this::sortKey).toList();
      } else if (rule.LIMIT() != null) {
        limit = expressions.of(rule.expression());
      } else {
        skip = expressions.of(rule.expression());
      }
    }
    return new Clause.Projection(
        columns.distinct(), columns.star(), columns.items(), order, skip, limit);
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

  private List<Clause.Hint> hints(List<HintContext> rules) {
    List<Clause.Hint> hints = new ArrayList<>();
    for (HintContext rule : rules) {
      String label = rule.label == null ? null : marks.name(rule.label);
      rule.variable().forEach(it -> hints.add(new Clause.Hint(marks.variable(it), label)));
    }
    return hints;
  }

  private Clause subquery(CallSubqueryContext rule) {
    preambles.checkGraph(rule.use());
    ImportsContext imports = rule.imports();
    return new Clause.CallSubquery(
        subqueries.deeper(() -> query(rule.query())),
        imports == null
            ? null
            : new Clause.Imports(
                imports.STAR() != null, imports.variable().stream().map(marks::variable).toList()),
        rule.OPTIONAL() != null);
  }

  private Clause.Call call(CallProcedureContext rule) {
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
    if (!rule.labels().isEmpty()) {
      return setLabels(variable(target, rule.target()), rule.labels(), true);
    }
    Expr value = expressions.of(rule.expression());
    if (rule.EQUAL() != null && target instanceof Expr.Subscript property) {
      return new Edit.SetDynamicProperty(property.owner(), property.index(), value);
    }
    return rule.EQUAL() != null && target instanceof Expr.Lookup property
        ? new Edit.SetProperty(property.owner(), property.key(), value)
        : new Edit.SetProperties(variable(target, rule.target()), value, rule.EQUAL() != null);
  }

  private Edit removal(RemovalContext rule) {
    Expr target = expressions.target(rule.target());
    if (!rule.labels().isEmpty()) {
      return setLabels(variable(target, rule.target()), rule.labels(), false);
    }
    if (target instanceof Expr.Subscript property) {
      return new Edit.SetDynamicProperty(
          property.owner(), property.index(), marks.at(rule, new Expr.Literal(null)));
    }
    if (target instanceof Expr.Lookup property) {
      return new Edit.SetProperty(
          property.owner(), property.key(), marks.at(rule, new Expr.Literal(null)));
    }
    throw marks.unexpected(
        rule.getStart(),
        "REMOVE takes a property, as in n.name, or a label, as in n:Person. To remove a node or a relationship, use DELETE.");
  }

  private Edit setLabels(Expr owner, List<LabelsContext> rules, boolean present) {
    LabelExpression written = labels.all(rules);
    if (!written.isDefinite()) {
      throw marks.unexpected(
          rules.getFirst().getStart(),
          "SET and REMOVE need the labels themselves, as in n:A:B or n:$(list), with no |, !, % or $any.");
    }
    return new Edit.SetLabels(
        owner, LabelExpression.namesIn(written.conjuncts()), written.inputs(), present);
  }

  private Expr variable(Expr target, TargetContext rule) {
    if (target instanceof Expr.Name) {
      return target;
    }
    throw marks.unexpected(rule.getStart(), "Expected the variable of a node or a relationship.");
  }
}
