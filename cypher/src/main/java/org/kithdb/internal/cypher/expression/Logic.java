package org.kithdb.internal.cypher.expression;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Comparisons;

/** Three-valued logic, and the other expressions that evaluate only the operands that they need. */
final class Logic {
  private Logic() {}

  /** An expression whose value can only be true, false or null. */
  @FunctionalInterface
  interface Condition extends Evaluator {
    @Override
    @Nullable Boolean eval(Frame frame);

    @Override
    default boolean test(Frame frame) {
      Boolean value = eval(frame);
      return value != null && value;
    }
  }

  /** An expression of any type, which is refused at its place if it is tested and is no boolean. */
  record Checked(Evaluator value, ExpressionLocation location) implements Evaluator {
    @Override
    public @Nullable Object eval(Frame frame) {
      return value.eval(frame);
    }

    @Override
    public boolean test(Frame frame) {
      return Boolean.TRUE.equals(location.truth(value.eval(frame)));
    }
  }

  /** AND, which false decides, or OR, which true decides. */
  record Junction(boolean decisive, Condition left, Condition right) implements Condition {
    @Override
    public @Nullable Boolean eval(Frame frame) {
      Boolean first = left.eval(frame);
      if (first != null && first == decisive) {
        return first;
      }
      Boolean second = right.eval(frame);
      return (first != null || (second != null && second == decisive)) ? second : null;
    }

    @Override
    public boolean test(Frame frame) {
      return left.test(frame) == decisive ? decisive : right.test(frame);
    }
  }

  static Condition operand(Expr expression, Expressions expressions) {
    Evaluator value = expressions.of(expression);
    ExpressionLocation location = expressions.location(expression);
    return value instanceof Condition condition
        ? condition
        : frame -> location.truth(value.eval(frame));
  }

  static Condition not(Condition operand) {
    return frame -> {
      Boolean value = operand.eval(frame);
      return value == null ? null : !value;
    };
  }

  static Condition xor(Condition left, Condition right) {
    return frame -> {
      Boolean first = left.eval(frame);
      Boolean second = right.eval(frame);
      return (first == null || second == null) ? null : first ^ second;
    };
  }

  static Evaluator coalesce(Evaluator[] candidates) {
    return frame -> {
      for (Evaluator candidate : candidates) {
        Object value = candidate.eval(frame);
        if (value != null) {
          return value;
        }
      }
      return null;
    };
  }

  static Evaluator choice(Expr.Case choice, Expressions expressions) {
    Evaluator subject = choice.subject() == null ? null : expressions.of(choice.subject());
    Evaluator[] whens =
        choice.whens().stream().map(expressions::condition).toArray(Evaluator[]::new);
    Evaluator[] thens = expressions.all(choice.thens());
    Evaluator otherwise =
        choice.otherwise() == null ? _ -> null : expressions.of(choice.otherwise());
    return frame -> {
      Object value = subject == null ? null : subject.eval(frame);
      for (int i = 0; i < whens.length; i++) {
        if (subject == null
            ? whens[i].test(frame)
            : Boolean.TRUE.equals(Comparisons.equal(value, whens[i].eval(frame)))) {
          return thens[i].eval(frame);
        }
      }
      return otherwise.eval(frame);
    };
  }
}
