package org.kithdb.internal.cypher.bind;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.UnaryOp;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.ast.Variable;

/** Binds unary and binary operators. */
final class Operators {
  private static final Set<ValueType> QUANTITIES =
      Set.of(ValueType.INTEGER, ValueType.FLOAT, ValueType.TEMPORAL);

  private final Context context;

  /**
   * The middle operands of the chains of comparisons being bound, with the variables that hold
   * them.
   */
  private final IdentityHashMap<Expr, Variable> middles = new IdentityHashMap<>(0);

  Operators(Context context) {
    this.context = context;
  }

  Expr unary(Expr.Unary written, ExpressionBinder binder) {
    UnaryOp operator = written.operator();
    Expr operand =
        switch (operator) {
          case NOT -> binder.condition(written.operand(), "NOT");
          case MINUS, PLUS -> binder.bind(written.operand(), "A sign", QUANTITIES);
          case IS_NULL, IS_NOT_NULL -> binder.bind(written.operand());
        };
    boolean sign = operator == UnaryOp.MINUS || operator == UnaryOp.PLUS;
    return context.made(
        new Expr.Unary(operator, operand),
        sign ? context.types.of(operand) : ValueType.BOOLEAN,
        written);
  }

  Expr binary(Expr.Binary written, ExpressionBinder binder) {
    Expr middle = middleOf(written);
    if (middle == null || Written.isSimple(middle)) {
      return plain(written, binder);
    }
    // a < b < c evaluates b once, as [m IN [b] | a < m AND m < c][0].
    Expr value = binder.bind(middle);
    Variable held = context.value("", context.types.of(value), middle);
    middles.put(middle, held);
    Expr both = plain(written, binder);
    middles.remove(middle);
    Expr results =
        new Expr.Comprehension(
            Expr.Comprehension.Kind.LIST, held, new Expr.ListOf(List.of(value)), null, both);
    return context.made(
        new Expr.Subscript(results, new Expr.Literal(0L)), ValueType.BOOLEAN, written);
  }

  /** The operand that an AND's two sides share, if the parser made it of a chain of comparisons. */
  @SuppressWarnings("ReferenceEquality")
  private static @Nullable Expr middleOf(Expr.Binary and) {
    if (and.operator() != BinaryOp.AND || !(and.right() instanceof Expr.Binary next)) {
      return null;
    }
    Expr last =
        and.left() instanceof Expr.Binary earlier && earlier.operator() == BinaryOp.AND
            ? earlier.right()
            : and.left();
    return last instanceof Expr.Binary previous && previous.right() == next.left()
        ? next.left()
        : null;
  }

  private Expr plain(Expr.Binary written, ExpressionBinder binder) {
    BinaryOp operator = written.operator();
    Expr left = operand(operator, written.left(), binder);
    Expr right =
        operator == BinaryOp.IN
            ? binder.bind(written.right(), "IN", ValueType.LIST)
            : operand(operator, written.right(), binder);
    ValueType type =
        switch (operator) {
          case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, POWER ->
              Types.ofArithmetic(operator, context.types.of(left), context.types.of(right));
          case CONCAT -> context.types.ofEither(List.of(left, right));
          default -> ValueType.BOOLEAN;
        };
    return context.made(new Expr.Binary(operator, left, right), type, written);
  }

  private Expr operand(BinaryOp operator, Expr written, ExpressionBinder binder) {
    Variable held = middles.get(written);
    if (held != null) {
      return held;
    }
    return switch (operator) {
      case AND, OR, XOR -> binder.condition(written, operator.symbol);
      case SUBTRACT, MULTIPLY, DIVIDE ->
          binder.bind(written, "The operator " + operator.symbol, QUANTITIES);
      case CONCAT -> binder.bind(written, "The operator ||", ValueType.STRING, ValueType.LIST);
      case MODULO, POWER ->
          binder.bind(written, "The operator " + operator.symbol, ValueType.NUMBERS);
      default -> binder.bind(written);
    };
  }
}
