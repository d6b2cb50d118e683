package org.kithdb.internal.cypher.parse;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.LabelExpression;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.parse.grammar.CypherLexer;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.*;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.AccessorContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.AlternativeContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.AtomContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.BinaryContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.CaseContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ComparisonContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ExpressionContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ExpressionsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.FilterContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.FunctionContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.HasLabelsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.InvocationContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LabelsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ListComprehensionContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ListContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LiteralContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LogicalContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LookupContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.MapContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.MapProjectionContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.MapValueContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.NullTestContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ParameterContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ParameterValueContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ParenthesizedContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PatternComprehensionContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PatternTestContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PlainNameContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PrefixContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PrimaryContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.QuantifierContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ReduceContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.SelectorContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ShortestValueContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.SubqueryContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.SubscriptContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TargetContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TestContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TestedContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TrimContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TypeTestContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.VariableValueContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.WhenContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.WhereContext;

/** Builds expressions. */
final class ExpressionBuilder {
  private final Marks marks;
  private final ClauseBuilder clauses;
  private final PatternBuilder patterns;
  private final Literals literals;
  private final LabelBuilder labels;
  private final Depth subqueries;
  private final Depth operators = new Depth(Limit.OPERATORS);
  private final Depth chainedComparisons = new Depth(Limit.CHAINED_COMPARISONS);

  ExpressionBuilder(Marks marks, ClauseBuilder clauses, Depth subqueries) {
    this.marks = marks;
    this.clauses = clauses;
    this.subqueries = subqueries;
    literals = new Literals(marks);
    patterns = new PatternBuilder(marks, this);
    labels = new LabelBuilder(marks, this);
  }

  Expr of(ExpressionContext rule) {
    return operators.deeper(() -> operation(rule));
  }

  /** Builds a part that will be one more level of operators. */
  <T> T deeper(Supplier<T> part) {
    return operators.deeper(part);
  }

  @Nullable Expr optional(@Nullable ExpressionContext rule) {
    return rule == null ? null : of(rule);
  }

  @Nullable Expr where(@Nullable WhereContext rule) {
    return rule == null ? null : of(rule.expression());
  }

  List<Expr> all(@Nullable ExpressionsContext rule) {
    return rule == null ? List.of() : each(rule.expression());
  }

  Expr map(MapContext rule) {
    return marks.at(
        rule,
        new Expr.MapOf(rule.name().stream().map(marks::name).toList(), each(rule.expression())));
  }

  Expr parameter(ParameterContext rule) {
    return marks.at(
        rule,
        new Expr.Parameter(
            rule.name() == null ? rule.INTEGER().getText() : marks.name(rule.name())));
  }

  /** What SET or REMOVE changes. */
  Expr target(TargetContext rule) {
    List<AccessorContext> accessors = rule.accessor();
    Limit.OPERATORS.check(accessors.size());
    Expr target = atom(rule.atom());
    for (AccessorContext accessor : accessors) {
      target =
          marks.at(
              rule,
              accessor.name() == null
                  ? new Expr.Subscript(target, of(accessor.expression()))
                  : new Expr.Lookup(target, marks.name(accessor.name())));
    }
    return target;
  }

  private List<Expr> each(List<ExpressionContext> rules) {
    List<Expr> built = new ArrayList<>(rules.size());
    for (ExpressionContext rule : rules) {
      built.add(of(rule));
    }
    return built;
  }

  private Expr operation(ExpressionContext rule) {
    return switch (rule) {
      case PrimaryContext it -> atom(it.atom());
      case LookupContext it ->
          marks.at(it, new Expr.Lookup(of(it.expression()), marks.name(it.name())));
      case SubscriptContext it -> marks.at(it, subscript(it));
      case HasLabelsContext it -> marks.at(it, labelled(it));
      case PrefixContext it -> marks.at(it, prefix(it));
      case BinaryContext it -> binary(it.op, of(it.expression(0)), of(it.expression(1)));
      case TestedContext it -> marks.at(it, test(of(it.expression()), it.test()));
      case ComparisonContext it -> comparisons(it);
      case LogicalContext it -> logical(it);
      default -> throw new AssertionError(rule.getClass());
    };
  }

  /** The grammar reads {@code n:A:B} as {@code (n:A):B}. */
  private Expr labelled(HasLabelsContext last) {
    List<LabelsContext> written = new ArrayList<>();
    ExpressionContext rest = last;
    while (rest instanceof HasLabelsContext link) {
      written.add(link.labels());
      rest = link.expression();
    }
    LabelExpression all = labels.all(written.reversed());
    return LabelExpression.areNames(all.conjuncts())
        ? new Expr.HasLabels(of(rest), LabelExpression.namesIn(all.conjuncts()))
        : new Expr.Labelled(of(rest), all);
  }

  private Expr test(Expr operand, TestContext rule) {
    boolean negated = rule.getToken(CypherLexer.NOT, 0) != null;
    if (rule instanceof NullTestContext) {
      return new Expr.Unary(negated ? UnaryOp.IS_NOT_NULL : UnaryOp.IS_NULL, operand);
    }
    TerminalNode form = rule.getToken(CypherLexer.WORD, 0);
    Expr test =
        rule instanceof TypeTestContext it
            ? new Expr.HasType(operand, new TypeBuilder(marks).of(it.type()))
            : new Expr.IsNormalized(
                operand, form == null ? Normalizer.Form.NFC : normalForm(form.getSymbol()));
    return negated ? new Expr.Unary(UnaryOp.NOT, marks.at(rule, test)) : test;
  }

  private Normalizer.Form normalForm(Token word) {
    return Stream.of(Normalizer.Form.values())
        .filter(form -> form.name().equalsIgnoreCase(word.getText()))
        .findAny()
        .orElseThrow(() -> marks.unexpected(word, "Expected NFC, NFD, NFKC or NFKD."));
  }

  private Expr choice(CaseContext rule) {
    List<AlternativeContext> alternatives = rule.alternative();
    Expr subject = optional(rule.subject);
    boolean extended = alternatives.stream().anyMatch(ExpressionBuilder::isExtended);
    if (extended && subject == null) {
      throw marks.unexpected(
          rule.getStart(),
          "A WHEN with several values, or with half a comparison, needs a value after CASE.");
    }
    List<Expr> whens = new ArrayList<>();
    List<Expr> thens = new ArrayList<>();
    for (AlternativeContext alternative : alternatives) {
      whens.add(
          extended
              ? balanced(BinaryOp.OR, alternative.when().stream().map(this::onSubject).toList())
              : of(alternative.when(0).expression()));
      thens.add(of(alternative.expression()));
    }
    Expr otherwise = optional(rule.otherwise);
    return extended && subject != null
        ? new Expr.ExtendedCase(
            subject, marks.at(rule, new Expr.Case(null, whens, thens, otherwise)))
        : new Expr.Case(subject, whens, thens, otherwise);
  }

  private static boolean isExtended(AlternativeContext rule) {
    return rule.when().size() > 1 || rule.when(0).op != null || rule.when(0).test() != null;
  }

  private Expr onSubject(WhenContext rule) {
    Expr subject = marks.at(rule, new Expr.CaseSubject());
    return marks.at(
        rule,
        rule.test() != null
            ? test(subject, rule.test())
            : new Expr.Binary(
                rule.op == null ? BinaryOp.EQUAL : operator(rule.op),
                subject,
                of(rule.expression())));
  }

  private Expr trim(TrimContext rule) {
    String side = rule.TRIM_SIDE() == null ? "" : rule.TRIM_SIDE().getText();
    String function =
        side.equalsIgnoreCase("LEADING")
            ? "lTrim"
            : side.equalsIgnoreCase("TRAILING") ? "rTrim" : "trim";
    return new Expr.Invocation(
        function, false, Expr.present(of(rule.source), optional(rule.unwanted)));
  }

  private Expr subscript(SubscriptContext rule) {
    Expr owner = of(rule.expression(0));
    if (rule.DOTS() != null) {
      return new Expr.Slice(owner, optional(rule.from), optional(rule.to));
    }
    if (rule.from == null) {
      throw marks.unexpected(rule.getStop(), "Expected an index or a range, but found ']'.");
    }
    return new Expr.Subscript(owner, of(rule.from));
  }

  private Expr prefix(PrefixContext rule) {
    UnaryOp operator =
        rule.NOT() != null ? UnaryOp.NOT : rule.MINUS() != null ? UnaryOp.MINUS : UnaryOp.PLUS;
    if (operator == UnaryOp.MINUS
        && rule.expression() instanceof PrimaryContext operand
        && operand.getStart().getType() == CypherLexer.INTEGER) {
      return new Expr.Literal(literals.integer(operand.getStart(), "-"));
    }
    Expr operand = of(rule.expression());
    return operator == UnaryOp.MINUS && operand instanceof Expr.Literal(Double value)
        ? new Expr.Literal(-value)
        : new Expr.Unary(operator, operand);
  }

  private Expr comparisons(ComparisonContext last) {
    List<Expr> comparisons = new ArrayList<>();
    ComparisonContext link = last;
    Expr right = of(link.expression(1));
    while (link.expression(0) instanceof ComparisonContext previous) {
      Expr middle = chainedComparisons.deeper(() -> of(previous.expression(1)));
      comparisons.add(binary(link.op, middle, right));
      right = middle;
      link = previous;
    }
    comparisons.add(binary(link.op, of(link.expression(0)), right));
    return balanced(BinaryOp.AND, comparisons.reversed());
  }

  private Expr logical(LogicalContext last) {
    List<ExpressionContext> operands = new ArrayList<>();
    ExpressionContext rest = last;
    while (rest instanceof LogicalContext link && link.op.getType() == last.op.getType()) {
      operands.add(link.expression(1));
      rest = link.expression(0);
    }
    operands.add(rest);
    return balanced(operator(last.op), each(operands.reversed()));
  }

  /** AND, OR and XOR are associative, so a chain of any length can be a shallow tree. */
  private Expr balanced(BinaryOp operator, List<Expr> operands) {
    if (operands.size() == 1) {
      return operands.getFirst();
    }
    int half = Math.ceilDiv(operands.size(), 2);
    var both =
        new Expr.Binary(
            operator,
            balanced(operator, operands.subList(0, half)),
            balanced(operator, operands.subList(half, operands.size())));
    return marks.source().markLike(both, operands.getFirst());
  }

  private Expr binary(Token operator, Expr left, Expr right) {
    return marks.at(operator, new Expr.Binary(operator(operator), left, right));
  }

  private static BinaryOp operator(Token token) {
    return switch (token.getType()) {
      case CypherLexer.OR -> BinaryOp.OR;
      case CypherLexer.XOR -> BinaryOp.XOR;
      case CypherLexer.AND -> BinaryOp.AND;
      case CypherLexer.EQUAL -> BinaryOp.EQUAL;
      case CypherLexer.NOT_EQUAL -> BinaryOp.NOT_EQUAL;
      case CypherLexer.LESS -> BinaryOp.LESS;
      case CypherLexer.AT_MOST -> BinaryOp.AT_MOST;
      case CypherLexer.GREATER -> BinaryOp.GREATER;
      case CypherLexer.AT_LEAST -> BinaryOp.AT_LEAST;
      case CypherLexer.IN -> BinaryOp.IN;
      case CypherLexer.STARTS -> BinaryOp.STARTS_WITH;
      case CypherLexer.ENDS -> BinaryOp.ENDS_WITH;
      case CypherLexer.CONTAINS -> BinaryOp.CONTAINS;
      case CypherLexer.MATCHES -> BinaryOp.MATCHES;
      case CypherLexer.PLUS -> BinaryOp.ADD;
      case CypherLexer.MINUS -> BinaryOp.SUBTRACT;
      case CypherLexer.STAR -> BinaryOp.MULTIPLY;
      case CypherLexer.SLASH -> BinaryOp.DIVIDE;
      case CypherLexer.PERCENT -> BinaryOp.MODULO;
      case CypherLexer.CARET -> BinaryOp.POWER;
      case CypherLexer.CONCAT -> BinaryOp.CONCAT;
      default -> throw new AssertionError(token);
    };
  }

  private Expr atom(AtomContext rule) {
    return marks.at(
        rule,
        switch (rule) {
          case LiteralContext it -> new Expr.Literal(literals.value(it.getStart()));
          case VariableValueContext it -> marks.variable(it.variable());
          case ParameterValueContext it -> parameter(it.parameter());
          case ParenthesizedContext it -> of(it.expression());
          case ListContext it -> new Expr.ListOf(all(it.expressions()));
          case MapValueContext it -> map(it.map());
          case CaseContext it -> choice(it);
          case TrimContext it -> trim(it);
          case ListComprehensionContext it ->
              comprehension(Expr.Comprehension.Kind.LIST, it.filter(), it.expression());
          case QuantifierContext it -> comprehension(quantifier(it), it.filter(), null);
          case ReduceContext it ->
              new Expr.Reduce(
                  marks.variable(it.total),
                  of(it.initial),
                  marks.variable(it.each),
                  of(it.source),
                  of(it.step));
          case InvocationContext it -> invocation(it);
          case MapProjectionContext it -> mapProjection(it);
          default -> subqueries.deeper(() -> search(rule));
        });
  }

  /** An expression that looks into the graph. */
  private Expr search(AtomContext rule) {
    return switch (rule) {
      case PatternTestContext it -> new Expr.PatternTest(patterns.test(it));
      case ShortestValueContext it -> new Expr.PatternTest(patterns.shortest(it.shortest()));
      case PatternComprehensionContext it ->
          new Expr.PatternComprehension(
              patterns.of(it.pattern()), where(it.where()), of(it.expression()));
      case SubqueryContext it ->
          new Expr.Nested(
              it.EXISTS() != null
                  ? Expr.Subquery.Kind.EXISTS
                  : it.COUNT() != null ? Expr.Subquery.Kind.COUNT : Expr.Subquery.Kind.COLLECT,
              query(it));
      default -> throw new AssertionError(rule.getClass());
    };
  }

  private Clause.Query query(SubqueryContext rule) {
    if (rule.query() != null) {
      new Preambles(marks).checkGraph(rule.use());
      return clauses.query(rule.query());
    }
    Clause match =
        marks.at(
            rule.patterns(),
            new Clause.Match(false, patterns.all(rule.patterns()), List.of(), where(rule.where())));
    return marks.at(rule.patterns(), new Clause.Query(List.of(List.of(match)), false));
  }

  private static Expr.Comprehension.Kind quantifier(QuantifierContext rule) {
    return switch (rule.getStart().getType()) {
      case CypherLexer.ALL -> Expr.Comprehension.Kind.ALL;
      case CypherLexer.ANY -> Expr.Comprehension.Kind.ANY;
      case CypherLexer.NONE -> Expr.Comprehension.Kind.NONE;
      default -> Expr.Comprehension.Kind.SINGLE;
    };
  }

  private Expr comprehension(
      Expr.Comprehension.Kind kind, FilterContext filter, @Nullable ExpressionContext projection) {
    if (kind != Expr.Comprehension.Kind.LIST && filter.where() == null) {
      throw marks.unexpected(
          filter.getStart(), "This needs a condition, as in any(x IN list WHERE x > 0).");
    }
    return new Expr.Comprehension(
        kind,
        marks.variable(filter.variable()),
        of(filter.expression()),
        where(filter.where()),
        optional(projection));
  }

  private Expr invocation(InvocationContext rule) {
    FunctionContext function = rule.function();
    boolean counts = function.COUNT() != null;
    if (rule.STAR() != null && !counts) {
      throw marks.unexpected(rule.STAR().getSymbol(), "Only count takes * as its argument.");
    }
    if (counts && rule.STAR() == null && rule.expressions() == null) {
      throw marks.error(
          rule.getStart(), "InvalidNumberOfArguments", "count takes one argument, or *.");
    }
    String name =
        Stream.concat(Stream.of(function), function.name().stream())
            .map(marks::name)
            .collect(joining("."));
    List<Expr> arguments = all(rule.expressions());
    if (name.equalsIgnoreCase("normalize")
        && arguments.size() == 2
        && arguments.getLast() instanceof Expr.Name) {
      Token form = rule.expressions().expression(1).getStart();
      arguments =
          List.of(arguments.getFirst(), marks.at(form, new Expr.Literal(normalForm(form).name())));
    }
    return new Expr.Invocation(name, rule.DISTINCT() != null, arguments);
  }

  private Expr mapProjection(MapProjectionContext rule) {
    PlainNameContext owner = rule.plainName();
    List<String> keys = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    boolean allProperties = false;
    for (SelectorContext selector : rule.selector()) {
      if (selector.STAR() != null) {
        allProperties = true;
      } else if (selector.variable() != null) {
        keys.add(marks.name(selector.variable()));
        values.add(marks.variable(selector.variable()));
      } else {
        String key = marks.name(selector.name());
        keys.add(key);
        values.add(
            selector.DOT() == null
                ? of(selector.expression())
                : marks.at(selector, new Expr.Lookup(marks.variable(owner), key)));
      }
    }
    return new Expr.MapProjection(
        marks.variable(owner), allProperties, marks.at(rule, new Expr.MapOf(keys, values)));
  }
}
