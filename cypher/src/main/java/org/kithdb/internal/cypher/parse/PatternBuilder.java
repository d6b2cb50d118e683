package org.kithdb.internal.cypher.parse;

import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.ast.PathPattern;
import org.kithdb.internal.cypher.ast.PathPattern.EdgePattern;
import org.kithdb.internal.cypher.ast.PathPattern.NodePattern;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.*;

/** Builds patterns. */
final class PatternBuilder {
  private final Marks marks;
  private final ExpressionBuilder expressions;

  PatternBuilder(Marks marks, ExpressionBuilder expressions) {
    this.marks = marks;
    this.expressions = expressions;
  }

  List<PathPattern> all(PatternsContext rule) {
    return rule.pattern().stream().map(this::of).toList();
  }

  PathPattern of(PatternContext rule) {
    Expr.Name name = name(rule.variable());
    return marks.at(
        rule,
        rule.shortest() != null
            ? shortest(name, rule.shortest())
            : chain(name, Search.EVERY, rule.chain()));
  }

  PathPattern shortest(Expr.@Nullable Name name, ShortestContext rule) {
    Search search = rule.SHORTESTPATH() != null ? Search.ONE_SHORTEST : Search.ALL_SHORTEST;
    return marks.at(rule, chain(name, search, rule.chain()));
  }

  PathPattern test(PatternTestContext rule) {
    return marks.at(rule, path(null, Search.EVERY, rule));
  }

  List<String> labels(@Nullable LabelsContext rule) {
    return rule == null ? List.of() : names(rule.name());
  }

  private PathPattern chain(Expr.@Nullable Name name, Search search, ChainContext rule) {
    return rule.chain() != null ? chain(name, search, rule.chain()) : path(name, search, rule);
  }

  private PathPattern path(Expr.@Nullable Name name, Search search, ParserRuleContext rule) {
    return new PathPattern(
        name,
        search,
        rule.getRuleContexts(NodeContext.class).stream().map(this::node).toList(),
        rule.getRuleContexts(EdgeContext.class).stream().map(this::edge).toList());
  }

  private NodePattern node(NodeContext rule) {
    return marks.at(
        rule,
        new NodePattern(
            name(rule.variable()),
            labels(rule.labels()),
            properties(rule.map(), rule.parameter())));
  }

  private EdgePattern edge(EdgeContext rule) {
    boolean in = rule.LESS() != null;
    boolean out = rule.GREATER() != null;
    return marks.at(
        rule,
        new EdgePattern(
            name(rule.variable()),
            rule.types() == null ? List.of() : names(rule.types().name()),
            in == out ? Direction.BOTH : in ? Direction.IN : Direction.OUT,
            rule.length() == null ? null : length(rule.length()),
            properties(rule.map(), rule.parameter())));
  }

  private Length length(LengthContext rule) {
    Token max = rule.DOTS() == null ? rule.min : rule.max;
    return new Length(
        rule.min == null ? 1 : bound(rule.min), max == null ? Length.UNBOUNDED : bound(max));
  }

  private int bound(Token token) {
    return (int) Math.min(new Literals(marks).integer(token, ""), Length.UNBOUNDED);
  }

  private @Nullable Expr properties(
      @Nullable MapContext map, @Nullable ParameterContext parameter) {
    return map != null
        ? expressions.map(map)
        : parameter != null ? expressions.parameter(parameter) : null;
  }

  private Expr.@Nullable Name name(@Nullable VariableContext rule) {
    return rule == null ? null : marks.variable(rule);
  }

  private List<String> names(List<NameContext> names) {
    return names.stream().map(marks::name).distinct().toList();
  }
}
