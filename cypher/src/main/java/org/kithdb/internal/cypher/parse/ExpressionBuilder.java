package org.kithdb.internal.cypher.parse;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.parse.grammar.CypherLexer;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.*;

/** Builds expressions. */
final class ExpressionBuilder {
  private final Marks marks;
  private final ClauseBuilder clauses;
  private final PatternBuilder patterns;
  private final Literals literals;
  private final Depth subqueries;
  private final Depth operators = new Depth(Limit.OPERATORS);
  private final Depth chainedComparisons = new Depth(Limit.CHAINED_COMPARISONS);

  ExpressionBuilder(Marks marks, ClauseBuilder clauses, Depth subqueries) {
    this.marks = marks;
    this.clauses = clauses;
    this.subqueries = subqueries;
    literals = new Literals(marks);
    patterns = new PatternBuilder(marks, this);
  }

  Expr of(ExpressionContext rule) {
    return operators.deeper(() -> operation(rule));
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
    List<NameContext> keys = rule.name();
    Limit.OPERATORS.check(keys.size());
    Expr target = atom(rule.atom());
    for (NameContext key : keys) {
      target = marks.at(rule, new Expr.Lookup(target, marks.name(key)));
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
      case HasLabelsContext it ->
          marks.at(it, new Expr.HasLabels(of(it.expression()), patterns.labels(it.labels())));
      case PrefixContext it -> marks.at(it, prefix(it));
      case BinaryContext it -> binary(it.op, of(it.expression(0)), of(it.expression(1)));
      case NullTestContext it ->
          marks.at(
              it,
              new Expr.Unary(
                  it.NOT() == null ? UnaryOp.IS_NULL : UnaryOp.IS_NOT_NULL, of(it.expression())));
      case ComparisonContext it -> comparisons(it);
      case LogicalContext it -> logical(it);
      default -> throw new AssertionError(rule.getClass());
    };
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
          case CaseContext it ->
              new Expr.Case(
                  optional(it.subject), each(it.whens), each(it.thens), optional(it.otherwise));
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
      case ShortestValueContext it -> new Expr.PatternTest(patterns.shortest(null, it.shortest()));
      case PatternComprehensionContext it ->
          new Expr.PatternComprehension(
              patterns.of(it.pattern()), where(it.where()), of(it.expression()));
      case SubqueryContext it ->
          new Expr.Nested(
              it.EXISTS() != null ? Expr.Subquery.Kind.EXISTS : Expr.Subquery.Kind.COUNT,
              query(it));
      default -> throw new AssertionError(rule.getClass());
    };
  }

  private Clause.Query query(SubqueryContext rule) {
    if (rule.query() != null) {
      return clauses.query(rule.query());
    }
    Clause match =
        marks.at(
            rule.patterns(),
            new Clause.Match(false, patterns.all(rule.patterns()), where(rule.where())));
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
    return new Expr.Invocation(name, rule.DISTINCT() != null, all(rule.expressions()));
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
