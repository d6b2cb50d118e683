package org.kithdb.internal.cypher.expression;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.value.Arithmetic;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.value.Outcome;
import org.kithdb.query.QueryException;

/** Compiles the operators of one and of two operands. */
final class Operators {
  private Operators() {}

  static Evaluator unary(Expr.Unary unary, Expressions expressions) {
    return switch (unary.operator()) {
      case NOT -> Logic.not(Logic.operand(unary.operand(), expressions));
      case IS_NULL -> isNull(true, unary.operand(), expressions);
      case IS_NOT_NULL -> isNull(false, unary.operand(), expressions);
      case MINUS -> sign(Arithmetic::negate, unary, expressions);
      case PLUS -> sign(Arithmetic::keepSign, unary, expressions);
    };
  }

  static Evaluator binary(Expr.Binary binary, Expressions expressions) {
    Expr left = binary.left();
    Expr right = binary.right();
    return switch (binary.operator()) {
      case AND, OR ->
          new Logic.Junction(
              binary.operator() == BinaryOp.OR,
              Logic.operand(left, expressions),
              Logic.operand(right, expressions));
      case XOR -> Logic.xor(Logic.operand(left, expressions), Logic.operand(right, expressions));
      case EQUAL -> equal(left, right, expressions);
      case NOT_EQUAL -> Logic.not(equal(left, right, expressions));
      case LESS -> new Inequality(expressions.of(left), expressions.of(right), Outcome.LESS, false);
      case AT_MOST ->
          new Inequality(expressions.of(left), expressions.of(right), Outcome.LESS, true);
      case GREATER ->
          new Inequality(expressions.of(left), expressions.of(right), Outcome.GREATER, false);
      case AT_LEAST ->
          new Inequality(expressions.of(left), expressions.of(right), Outcome.GREATER, true);
      case IN -> new Membership(binary, expressions);
      case STARTS_WITH -> strings(String::startsWith, binary, expressions);
      case ENDS_WITH -> strings(String::endsWith, binary, expressions);
      case CONTAINS -> strings(String::contains, binary, expressions);
      case MATCHES -> new RegexMatch(binary, expressions);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, POWER -> arithmetic(binary, expressions);
      case CONCAT -> concatenation(binary, expressions);
    };
  }

  private static Logic.Condition isNull(boolean wanted, Expr operand, Expressions expressions) {
    int slot = Expressions.idSlot(operand);
    if (slot >= 0) {
      return frame -> (frame.ids[slot] == Ids.NULL) == wanted;
    }
    Evaluator value = expressions.of(operand);
    if (value instanceof PropertyLookup lookup) {
      return frame -> lookup.isNull(frame) == wanted;
    }
    return frame -> (value.eval(frame) == null) == wanted;
  }

  private static Evaluator sign(
      UnaryOperator<Object> operator, Expr.Unary unary, Expressions expressions) {
    Evaluator operand = expressions.of(unary.operand());
    ExpressionLocation location = expressions.location(unary);
    return frame -> {
      Object value = operand.eval(frame);
      try {
        return value == null ? null : operator.apply(value);
      } catch (QueryException e) {
        throw location.locate(e);
      }
    };
  }

  private static Logic.Condition equal(Expr left, Expr right, Expressions expressions) {
    int leftSlot = Expressions.idSlot(left);
    int rightSlot = Expressions.idSlot(right);
    if (leftSlot >= 0 && rightSlot >= 0) {
      return frame -> {
        long a = frame.ids[leftSlot];
        long b = frame.ids[rightSlot];
        return (a == Ids.NULL || b == Ids.NULL) ? null : a == b;
      };
    }
    Evaluator first = expressions.of(left);
    Evaluator second = expressions.of(right);
    return frame -> {
      Object value = first.eval(frame);
      frame.budget.tickFor(value);
      return Comparisons.equal(value, second.eval(frame));
    };
  }

  /** Null unless both operands are strings. */
  private static Logic.Condition strings(
      BiPredicate<String, String> test, Expr.Binary binary, Expressions expressions) {
    Evaluator left = expressions.of(binary.left());
    Evaluator right = expressions.of(binary.right());
    return frame -> {
      if (left.eval(frame) instanceof String text && right.eval(frame) instanceof String part) {
        frame.budget.tickFor(text);
        return test.test(text, part);
      }
      return null;
    };
  }

  /** As {@code +}, but it converts nothing. */
  private static Evaluator concatenation(Expr.Binary binary, Expressions expressions) {
    Evaluator left = expressions.of(binary.left());
    Evaluator right = expressions.of(binary.right());
    ExpressionLocation location = expressions.location(binary);
    return frame -> {
      Object a = left.eval(frame);
      Object b = right.eval(frame);
      if (a == null || b == null) {
        return null;
      }
      if (a instanceof String ? b instanceof String : (a instanceof List && b instanceof List)) {
        return Arithmetic.apply(BinaryOp.ADD, a, b, frame.budget);
      }
      throw location.wrongType(
          "|| needs two strings or two lists", a instanceof String || a instanceof List ? b : a);
    };
  }

  private static Evaluator arithmetic(Expr.Binary binary, Expressions expressions) {
    BinaryOp operator = binary.operator();
    Evaluator left = expressions.of(binary.left());
    Evaluator right = expressions.of(binary.right());
    ExpressionLocation location = expressions.location(binary);
    return frame -> {
      Object a = left.eval(frame);
      Object b = right.eval(frame);
      try {
        return a == null || b == null ? null : Arithmetic.apply(operator, a, b, frame.budget);
      } catch (QueryException e) {
        throw location.locate(e);
      }
    };
  }
}
