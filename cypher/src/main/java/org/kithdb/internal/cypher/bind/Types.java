package org.kithdb.internal.cypher.bind;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.ValueType;

/** What is known of each bound expression's value. */
final class Types {
  private final IdentityHashMap<Expr, ValueType> known = new IdentityHashMap<>();

  void note(Expr expression, ValueType type) {
    known.put(expression, type);
  }

  ValueType of(Expr expression) {
    return known.getOrDefault(expression, ValueType.ANY);
  }

  ValueType ofItems(Expr list) {
    return list instanceof Expr.ListOf(List<Expr> items) ? ofEither(items) : ValueType.ANY;
  }

  /** The type of a value that may come from any of several expressions. */
  ValueType ofEither(List<? extends Expr> expressions) {
    return expressions.stream().map(this::of).reduce(ValueType.NULL, Types::either);
  }

  private static ValueType either(ValueType a, ValueType b) {
    if (a == b || b == ValueType.NULL) {
      return a;
    }
    if (a == ValueType.NULL) {
      return b;
    }
    return a.isNumber() && b.isNumber() ? ValueType.NUMBER : ValueType.ANY;
  }

  static ValueType ofArithmetic(BinaryOp operator, ValueType left, ValueType right) {
    if (left.isNumber() && right.isNumber()) {
      if (operator == BinaryOp.POWER || left == ValueType.FLOAT || right == ValueType.FLOAT) {
        return ValueType.FLOAT;
      }
      return either(left, right);
    }
    if (left == ValueType.LIST || right == ValueType.LIST) {
      return ValueType.LIST;
    }
    return left == ValueType.STRING && right == ValueType.STRING ? ValueType.STRING : ValueType.ANY;
  }

  /** Whether an expression's value may be of one of some types. No types means any. */
  boolean mayBe(Expr expression, Set<ValueType> wanted) {
    ValueType type = of(expression);
    return switch (type) {
      case ANY, NULL -> true;
      case NUMBER -> wanted.isEmpty() || !Collections.disjoint(wanted, ValueType.NUMBERS);
      default -> wanted.isEmpty() || wanted.contains(type);
    };
  }
}
