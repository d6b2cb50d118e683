package org.kithdb.internal.cypher.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.LabelExpression;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.FirstLabelContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LabelFormContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LabelTailContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LabelTermContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LabelsContext;

/** Builds label expressions, in which {@code !} binds tightest and {@code |} loosest. */
record LabelBuilder(Marks marks, ExpressionBuilder expressions) {
  /** All of {@code :A:B}, or just one expression, or none. */
  LabelExpression all(List<LabelsContext> rules) {
    List<LabelExpression> parts = rules.stream().map(this::of).toList();
    for (int i = 0; rules.size() > 1 && i < rules.size(); i++) {
      LabelExpression part = parts.get(i);
      if (rules.get(i).IS() != null
          || !(part instanceof LabelExpression.Named || part instanceof LabelExpression.Dynamic)) {
        throw marks.unexpected(
            rules.get(i).getStart(),
            "A colon between labels cannot be mixed with IS, |, &, ! or %. Write & for the colon.");
      }
    }
    return joined(parts, LabelExpression.And::new);
  }

  LabelExpression of(LabelsContext rule) {
    return expression(
        rule.firstLabel() == null ? term(rule.labelTerm()) : first(rule.firstLabel()),
        rule.labelTail());
  }

  private LabelExpression expression(LabelExpression first, List<LabelTailContext> tails) {
    List<LabelExpression> choices = new ArrayList<>();
    List<LabelExpression> together = new ArrayList<>(List.of(first));
    for (LabelTailContext tail : tails) {
      if (tail.PIPE() != null) {
        choices.add(joined(together, LabelExpression.And::new));
        together = new ArrayList<>();
      }
      together.add(term(tail.labelTerm()));
    }
    choices.add(joined(together, LabelExpression.And::new));
    return joined(choices, LabelExpression.Or::new);
  }

  private static LabelExpression joined(
      List<LabelExpression> parts, Function<List<LabelExpression>, LabelExpression> join) {
    return parts.size() == 1 ? parts.getFirst() : join.apply(parts);
  }

  private LabelExpression first(FirstLabelContext rule) {
    return rule.BANG() != null
        ? new LabelExpression.Not(term(rule.labelTerm()))
        : operand(rule.labelForm(), rule);
  }

  private LabelExpression term(LabelTermContext rule) {
    LabelExpression operand = operand(rule.labelForm(), rule.name());
    return rule.BANG().size() % 2 == 0 ? operand : new LabelExpression.Not(operand);
  }

  private LabelExpression operand(@Nullable LabelFormContext form, ParserRuleContext word) {
    if (form == null) {
      return new LabelExpression.Named(marks.name(word));
    }
    if (form.DOLLAR() != null) {
      return new LabelExpression.Dynamic(expressions.of(form.expression()), form.ANY() == null);
    }
    return form.PERCENT() != null
        ? new LabelExpression.Wildcard()
        : expressions.deeper(() -> expression(term(form.labelTerm()), form.labelTail()));
  }
}
