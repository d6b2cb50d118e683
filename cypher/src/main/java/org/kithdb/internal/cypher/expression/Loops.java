package org.kithdb.internal.cypher.expression;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.internal.cypher.value.Values;

/** Compiles comprehensions, quantifiers and {@code reduce}. Each is null for a null list. */
final class Loops {
  private Loops() {}

  @FunctionalInterface
  private interface Loop {
    @Nullable Object run(List<?> items, Frame frame);
  }

  private static Evaluator over(Expr list, Expressions expressions, Loop loop) {
    Evaluator items = expressions.of(list);
    return frame -> {
      Object value = items.eval(frame);
      return value == null ? null : loop.run(Values.asList(value), frame);
    };
  }

  static Evaluator comprehension(Expr.Comprehension loop, Expressions expressions) {
    var item = (Variable) loop.item();
    Logic.Condition where =
        loop.where() == null ? _ -> true : Logic.operand(loop.where(), expressions);
    return over(
        loop.list(),
        expressions,
        switch (loop.kind()) {
          case LIST ->
              listing(
                  item, where, expressions.of(Objects.requireNonNullElse(loop.projection(), item)));
          case ALL -> counting(item, Logic.not(where), 0, 0);
          case NONE -> counting(item, where, 0, 0);
          case ANY -> counting(item, where, 1, Integer.MAX_VALUE);
          case SINGLE -> counting(item, where, 1, 1);
        });
  }

  private static Loop listing(Variable item, Logic.Condition where, Evaluator projection) {
    return (items, frame) -> {
      var list = new ListBuilder(frame.budget, 0);
      for (Object each : items) {
        frame.budget.tick();
        frame.set(item, each);
        if (where.test(frame)) {
          list.add(projection.eval(frame));
        }
      }
      return list.build();
    };
  }

  /**
   * Whether from {@code least} to {@code most} items pass; null if unknown ones could decide it.
   */
  private static Loop counting(Variable item, Logic.Condition where, int least, int most) {
    return (items, frame) -> {
      int passed = 0;
      boolean anyUnknown = false;
      for (Object each : items) {
        frame.budget.tick();
        frame.set(item, each);
        Boolean passes = where.eval(frame);
        if (passes == null) {
          anyUnknown = true;
        } else if (passes && (++passed > most || most == Integer.MAX_VALUE)) {
          return passed <= most;
        }
      }
      return anyUnknown ? null : passed >= least;
    };
  }

  static Evaluator reduce(Expr.Reduce loop, Expressions expressions) {
    var total = (Variable) loop.total();
    var item = (Variable) loop.item();
    Evaluator initial = expressions.of(loop.initial());
    Evaluator step = expressions.of(loop.step());
    return over(
        loop.list(),
        expressions,
        (items, frame) -> {
          Object value = initial.eval(frame);
          for (Object each : items) {
            frame.budget.tick();
            frame.set(total, value);
            frame.set(item, each);
            value = step.eval(frame);
          }
          return value;
        });
  }
}
