package org.kithdb.internal.cypher.value;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.temporal.Temporals;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.QueryException;

/** The operators {@code + - * / % ^}. Integers never wrap around, and floats follow IEEE 754. */
public final class Arithmetic {
  private Arithmetic() {}

  /** The value of {@code left operator right}. */
  public static Object apply(BinaryOp operator, Object left, Object right, Budget budget) {
    if (left instanceof Long a && right instanceof Long b && operator != BinaryOp.POWER) {
      return integers(operator, a, b);
    }
    if (left instanceof Number a && right instanceof Number b) {
      return floats(operator, a.doubleValue(), b.doubleValue());
    }
    Object result = operator == BinaryOp.ADD ? join(left, right, budget) : null;
    if (result == null) {
      result = Temporals.arithmetic(operator, left, right);
    }
    if (result == null) {
      throw new QueryException(
          QueryException.Kind.TYPE,
          "InvalidArgumentType",
          "%s needs %s, but was given %s and %s."
              .formatted(
                  operator.symbol,
                  operands(operator),
                  Errors.describe(left),
                  Errors.describe(right)));
    }
    return result;
  }

  private static String operands(BinaryOp operator) {
    return switch (operator) {
      case ADD -> "numbers, strings, lists, or a temporal value and a duration";
      case SUBTRACT -> "numbers, or a temporal value and a duration";
      case MULTIPLY, DIVIDE -> "numbers, or a duration and a number";
      default -> "numbers";
    };
  }

  /** Any of the operators but {@code ^}, whose result is a float. */
  private static long integers(BinaryOp operator, long left, long right) {
    try {
      return switch (operator) {
        case ADD -> Math.addExact(left, right);
        case SUBTRACT -> Math.subtractExact(left, right);
        case MULTIPLY -> Math.multiplyExact(left, right);
        case DIVIDE -> Math.divideExact(left, right);
        case MODULO -> left % right;
        default -> throw new IllegalArgumentException(operator + " gives no integer");
      };
    } catch (ArithmeticException _) {
      String calculation = left + " " + operator.symbol + " " + right;
      throw right == 0
          ? new QueryException(
              QueryException.Kind.ARITHMETIC, "DivisionByZero", calculation + " divides by zero.")
          : Errors.overflow(calculation);
    }
  }

  private static double floats(BinaryOp operator, double left, double right) {
    return switch (operator) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case MODULO -> left % right;
      case POWER -> Math.pow(left, right);
      default -> throw new IllegalArgumentException(operator + " is no arithmetic");
    };
  }

  /** Joins lists or strings, or returns null. */
  private static @Nullable Object join(Object left, Object right, Budget budget) {
    if (left instanceof List || right instanceof List) {
      List<?> first = left instanceof List<?> list ? list : List.of(left);
      List<?> second = right instanceof List<?> list ? list : List.of(right);
      return new ListBuilder(budget, Math.max(first.size(), second.size()))
          .addAll(first)
          .addAll(second)
          .build();
    }
    return left instanceof String || right instanceof String
        ? concatenate(Values.text(left), Values.text(right), budget)
        : null;
  }

  private static @Nullable String concatenate(
      @Nullable String first, @Nullable String second, Budget budget) {
    if (first == null || second == null) {
      return null;
    }
    Values.requireText((long) first.length() + second.length(), budget);
    String joined = first.concat(second);
    budget.tickFor(joined);
    return joined;
  }

  /** The value of {@code -operand}. */
  public static Object negate(Object operand) {
    return switch (operand) {
      case Long number when number == Long.MIN_VALUE -> throw Errors.overflow("-(" + number + ")");
      case Long number -> -number;
      case Double number -> -number;
      case CalendarDuration duration -> Temporals.negate(duration);
      default -> throw Errors.wrongType("- needs a number or a duration", operand);
    };
  }

  /** The value of {@code +operand}. */
  public static Object keepSign(Object operand) {
    if (operand instanceof Number || operand instanceof CalendarDuration) {
      return operand;
    }
    throw Errors.wrongType("+ needs a number or a duration", operand);
  }
}
