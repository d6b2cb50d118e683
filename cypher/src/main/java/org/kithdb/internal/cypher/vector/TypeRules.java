package org.kithdb.internal.cypher.vector;

import static org.kithdb.internal.cypher.vector.VectorType.BOOLEAN;
import static org.kithdb.internal.cypher.vector.VectorType.DATE;
import static org.kithdb.internal.cypher.vector.VectorType.DATETIME;
import static org.kithdb.internal.cypher.vector.VectorType.FLOAT;
import static org.kithdb.internal.cypher.vector.VectorType.ID;
import static org.kithdb.internal.cypher.vector.VectorType.INTEGER;
import static org.kithdb.internal.cypher.vector.VectorType.TEXT;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.UnaryOp;

/** Which terms an operation makes of its operands. Null means that no term is exactly right. */
final class TypeRules {
  private TypeRules() {}

  static @Nullable Term unary(UnaryOp operator, Term operand) {
    return switch (operator) {
      case NOT -> operand.type() == BOOLEAN ? not(operand) : null;
      case IS_NULL -> new Term.IsNull(operand);
      case IS_NOT_NULL -> not(new Term.IsNull(operand));
      case MINUS -> numeric("negate", operand);
      case PLUS -> operand.type().isNumber() ? operand : null;
    };
  }

  private static Term not(Term operand) {
    return new Term.Call("not", BOOLEAN, operand);
  }

  private static @Nullable Term numeric(String intrinsic, Term operand) {
    VectorType type = operand.type();
    return type.isNumber()
        ? new Term.Call(type == FLOAT ? intrinsic + "Floats" : intrinsic, type, operand)
        : null;
  }

  static @Nullable Term binary(BinaryOp operator, Term left, Term right) {
    boolean areTruths = left.type() == BOOLEAN && right.type() == BOOLEAN;
    return switch (operator) {
      case AND, OR -> areTruths ? new Term.Junction(operator == BinaryOp.OR, left, right) : null;
      case XOR -> areTruths ? new Term.Call("xor", BOOLEAN, left, right) : null;
      case EQUAL -> comparison("equal", left, right);
      case NOT_EQUAL -> {
        Term same = comparison("equal", left, right);
        yield same == null ? null : not(same);
      }
      case LESS -> comparison("less", left, right);
      case AT_MOST -> comparison("atMost", left, right);
      case GREATER -> comparison("less", right, left);
      case AT_LEAST -> comparison("atMost", right, left);
      case ADD -> arithmetic("add", left, right);
      case SUBTRACT -> arithmetic("subtract", left, right);
      case MULTIPLY -> arithmetic("multiply", left, right);
      case DIVIDE -> arithmetic("divide", left, right);
      case MODULO -> arithmetic("modulo", left, right);
      case POWER -> floatArithmetic("power", left, right);
      case IN, STARTS_WITH, ENDS_WITH, CONTAINS, MATCHES, CONCAT -> null;
    };
  }

  private static @Nullable Term comparison(String intrinsic, Term left, Term right) {
    VectorType type = left.type();
    if (type == INTEGER && right.type() == FLOAT) {
      return comparison(
          intrinsic, new Term.Call("excess", FLOAT, left, right), new Term.Zero(FLOAT));
    }
    if (type == FLOAT && right.type() == INTEGER) {
      return comparison(
          intrinsic, new Term.Zero(FLOAT), new Term.Call("excess", FLOAT, right, left));
    }
    // A node and an edge have no order.
    if (type != right.type() || type == TEXT || (type == ID && !intrinsic.equals("equal"))) {
      return null;
    }
    return new Term.Call(type == FLOAT ? intrinsic + "Floats" : intrinsic, BOOLEAN, left, right);
  }

  private static @Nullable Term arithmetic(String intrinsic, Term left, Term right) {
    return left.type() == INTEGER && right.type() == INTEGER
        ? new Term.Call(intrinsic, INTEGER, left, right)
        : floatArithmetic(intrinsic, left, right);
  }

  private static @Nullable Term floatArithmetic(String intrinsic, Term left, Term right) {
    return left.type().isNumber() && right.type().isNumber()
        ? new Term.Call(intrinsic + "Floats", FLOAT, toFloat(left), toFloat(right))
        : null;
  }

  private static Term toFloat(Term number) {
    return number.type() == FLOAT ? number : new Term.Call("toFloat", FLOAT, number);
  }

  /** {@code owner.key}, of a date or a time. */
  static @Nullable Term field(Term owner, String key) {
    if (owner.type() != DATE && owner.type() != DATETIME) {
      return null;
    }
    return switch (key) {
      case "year", "month", "day" -> new Term.Call(key, INTEGER, toDate(owner));
      case "hour" -> owner.type() == DATETIME ? new Term.Call(key, INTEGER, owner) : null;
      case "epochMillis" -> owner.type() == DATETIME ? new Term.Call("same", INTEGER, owner) : null;
      default -> null;
    };
  }

  private static Term toDate(Term time) {
    return time.type() == DATE ? time : new Term.Call("date", DATE, time);
  }

  /** A function of one argument. */
  static @Nullable Term call(String function, Term argument) {
    VectorType type = argument.type();
    return switch (function) {
      case "abs" -> numeric(function, argument);
      case "tofloat" -> type.isNumber() ? toFloat(argument) : null;
      case "tointeger" -> type == INTEGER ? argument : null;
      case "date" -> type == DATE || type == DATETIME ? toDate(argument) : null;
      default -> null;
    };
  }

  static @Nullable Term choice(Term when, Term then, Term otherwise) {
    return when.type() == BOOLEAN && areAlike(then, otherwise)
        ? new Term.Choice(when, then, otherwise)
        : null;
  }

  static @Nullable Term coalesce(Term first, Term second) {
    return areAlike(first, second) ? new Term.Coalesce(first, second) : null;
  }

  /** The closures must be able to stand in for a kernel, and they have no reference to a text. */
  private static boolean areAlike(Term first, Term second) {
    return first.type() == second.type() && first.type() != TEXT;
  }
}
