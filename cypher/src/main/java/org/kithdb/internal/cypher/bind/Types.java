package org.kithdb.internal.cypher.bind;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.ValueType;

/** What is known of each bound expression's value. */
final class Types {
  static final Set<ValueType> NUMBERS = Set.of(ValueType.INTEGER, ValueType.FLOAT);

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
    return isNumber(a) && isNumber(b) ? ValueType.NUMBER : ValueType.ANY;
  }

  static ValueType ofLiteral(@Nullable Object value) {
    return switch (value) {
      case null -> ValueType.NULL;
      case Boolean _ -> ValueType.BOOLEAN;
      case Long _ -> ValueType.INTEGER;
      case Double _ -> ValueType.FLOAT;
      default -> ValueType.STRING;
    };
  }

  static ValueType ofArithmetic(BinaryOp operator, ValueType left, ValueType right) {
    if (isNumber(left) && isNumber(right)) {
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

  private static boolean isNumber(ValueType type) {
    return type == ValueType.NUMBER || NUMBERS.contains(type);
  }

  /** Whether an expression's value may be of one of some types. No types means any. */
  boolean mayBe(Expr expression, Set<ValueType> wanted) {
    ValueType type = of(expression);
    return switch (type) {
      case ANY, NULL -> true;
      case NUMBER -> wanted.isEmpty() || !Collections.disjoint(wanted, NUMBERS);
      default -> wanted.isEmpty() || wanted.contains(type);
    };
  }

  static String describe(Set<ValueType> types) {
    List<String> names =
        types.stream()
            .sorted()
            .map(type -> types.containsAll(NUMBERS) && isNumber(type) ? ValueType.NUMBER : type)
            .distinct()
            .map(Types::describe)
            .toList();
    return names.size() == 1
        ? names.getFirst()
        : String.join(", ", names.subList(0, names.size() - 1)) + " or " + names.getLast();
  }

  static String describe(ValueType type) {
    return switch (type) {
      case ANY -> "any value";
      case NULL -> "null";
      case INTEGER -> "an integer";
      case EDGE -> "a relationship";
      case TEMPORAL -> "a temporal value";
      default -> "a " + type.name().toLowerCase(Locale.ROOT);
    };
  }
}
