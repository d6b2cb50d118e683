package org.kithdb.internal.cypher.parse;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.LabelExpression;
import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.ast.PathPattern;
import org.kithdb.internal.cypher.ast.PathPattern.Connection;
import org.kithdb.internal.cypher.ast.PathPattern.EdgePattern;
import org.kithdb.internal.cypher.ast.PathPattern.NodePattern;
import org.kithdb.internal.cypher.ast.PathPattern.QuantifiedPattern;
import org.kithdb.internal.cypher.ast.PathPattern.Selector;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ChainContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.EdgeContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LengthContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.MapContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.NodeContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ParameterContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PathSelectorContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PatternContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PatternTestContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PatternsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ShortestContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.StretchContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.SubpathContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TimesContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.VariableContext;

/** Builds patterns. */
final class PatternBuilder {
  private final Marks marks;
  private final ExpressionBuilder expressions;
  private final LabelBuilder labels;

  PatternBuilder(Marks marks, ExpressionBuilder expressions) {
    this.marks = marks;
    this.expressions = expressions;
    labels = new LabelBuilder(marks, expressions);
  }

  List<PathPattern> all(PatternsContext rule) {
    return rule.pattern().stream().map(this::of).toList();
  }

  PathPattern of(PatternContext rule) {
    var parts = new Parts();
    parts.addName(rule.variable());
    if (rule.shortest() != null) {
      return marks.at(rule, shortest(parts, rule.shortest()));
    }
    parts.addChain(rule.chain());
    return marks.at(rule, parts.build(Search.EVERY, selector(rule.pathSelector())));
  }

  PathPattern shortest(ShortestContext rule) {
    return marks.at(rule, shortest(new Parts(), rule));
  }

  PathPattern test(PatternTestContext rule) {
    var parts = new Parts();
    parts.addElements(rule);
    return marks.at(rule, parts.build(Search.EVERY, null));
  }

  private PathPattern shortest(Parts parts, ShortestContext rule) {
    parts.addChain(rule.chain());
    return parts.build(
        rule.SHORTESTPATH() != null ? Search.ONE_SHORTEST : Search.ALL_SHORTEST, null);
  }

  /** ALL alone selects nothing, and the shortest paths are as good as any for ANY. */
  private @Nullable Selector selector(@Nullable PathSelectorContext rule) {
    if (rule == null || (rule.ALL() != null && rule.SHORTEST() == null)) {
      return null;
    }
    long count =
        rule.INTEGER() == null ? 1 : new Literals(marks).integer(rule.INTEGER().getSymbol(), "");
    if (count == 0) {
      throw marks.unexpected(
          rule.INTEGER().getSymbol(), "A selector must keep at least 1 path or group.");
    }
    return new Selector(count, rule.ALL() != null || rule.GROUP() != null || rule.GROUPS() != null);
  }

  /** One path, put together from left to right. */
  private final class Parts {
    private final List<Expr.Name> names = new ArrayList<>();
    private final List<NodePattern> nodes = new ArrayList<>();
    private final List<Connection> connections = new ArrayList<>();
    private final List<Expr> conditions = new ArrayList<>();

    PathPattern build(Search search, @Nullable Selector selector) {
      return new PathPattern(names, search, selector, nodes, connections, conditions);
    }

    void addName(@Nullable VariableContext rule) {
      if (rule != null) {
        names.add(marks.variable(rule));
      }
    }

    void addChain(ChainContext rule) {
      if (rule.getChildCount() == 1
          && rule.getChild(0) instanceof SubpathContext whole
          && whole.times() == null) {
        addParenthesized(whole);
        return;
      }
      for (ParserRuleContext part : rule.getRuleContexts(ParserRuleContext.class)) {
        if (part instanceof SubpathContext subpath && subpath.times() != null) {
          requireNode(subpath);
          connections.add(quantified(subpath));
        } else if (part instanceof StretchContext && nodes.size() == connections.size()) {
          addElements(part);
        } else {
          throw marks.unexpected(
              part.getStart(),
              "Only a quantified pattern can stand next to another. Put a comma or a relationship between these.");
        }
      }
      requireNode(rule);
    }

    void addParenthesized(SubpathContext rule) {
      addName(rule.variable());
      addChain(rule.chain());
      conditions.addAll(Expr.present(expressions.where(rule.where())));
    }

    /** Adds a rule's nodes and edges, and the quantifiers of those. */
    void addElements(ParserRuleContext rule) {
      for (ParseTree child : rule.children) {
        switch (child) {
          case NodeContext it -> nodes.add(node(it));
          case EdgeContext it -> connections.add(edge(it));
          case TimesContext it -> connections.add(quantified(connections.removeLast(), it));
          default -> {}
        }
      }
    }

    void requireNode(ParserRuleContext place) {
      if (nodes.size() == connections.size()) {
        nodes.add(marks.at(place, new NodePattern(null, LabelExpression.anything(), null, null)));
      }
    }
  }

  private Connection quantified(SubpathContext rule) {
    var body = new Parts();
    body.addParenthesized(rule);
    if (!body.names.isEmpty()) {
      throw marks.unexpected(
          rule.getStart(),
          "A quantified pattern cannot name its own path. Name the whole path instead.");
    }
    return marks.at(rule, quantified(body, rule.times()));
  }

  private Connection quantified(Connection edge, TimesContext times) {
    var body = new Parts();
    body.requireNode(times);
    body.connections.add(edge);
    body.requireNode(times);
    return marks.source().markLike(quantified(body, times), edge);
  }

  private Connection quantified(Parts body, TimesContext times) {
    if (body.connections.isEmpty()) {
      throw marks.unexpected(
          times.getStart(), "A quantified pattern needs at least one relationship.");
    }
    if (!body.connections.stream()
        .allMatch(it -> it instanceof EdgePattern edge && edge.length() == null)) {
      throw marks.unexpected(
          times.getStart(),
          "A quantified pattern cannot hold another quantifier, or a length such as *1..3.");
    }
    return new QuantifiedPattern(marks.at(times, body.build(Search.EVERY, null)), times(times));
  }

  private Length times(TimesContext rule) {
    Token upper = rule.COMMA() == null ? rule.min : rule.max;
    int min = rule.min != null ? bound(rule.min) : rule.PLUS() != null ? 1 : 0;
    int max = upper == null ? Length.UNBOUNDED : bound(upper);
    if (max < Math.max(1, min)) {
      throw marks.unexpected(
          rule.getStart(),
          "A quantifier's upper bound must be at least 1, and at least its lower bound.");
    }
    return new Length(min, max);
  }

  private NodePattern node(NodeContext rule) {
    return marks.at(
        rule,
        new NodePattern(
            name(rule.variable()),
            labels.all(rule.labels()),
            properties(rule.map(), rule.parameter()),
            expressions.where(rule.where())));
  }

  private EdgePattern edge(EdgeContext rule) {
    if (rule.length() != null && rule.where() != null) {
      throw marks.unexpected(
          rule.where().getStart(),
          "A relationship with a length cannot hold WHERE. Use a quantifier, as in -[r WHERE r.open]->{1,3}.");
    }
    boolean in = rule.LESS() != null;
    boolean out = rule.GREATER() != null;
    return marks.at(
        rule,
        new EdgePattern(
            name(rule.variable()),
            rule.labels() == null ? LabelExpression.anything() : labels.of(rule.labels()),
            in == out ? Direction.BOTH : in ? Direction.IN : Direction.OUT,
            rule.length() == null ? null : length(rule.length()),
            properties(rule.map(), rule.parameter()),
            expressions.where(rule.where())));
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
}
