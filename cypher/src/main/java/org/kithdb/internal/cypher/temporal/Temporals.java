package org.kithdb.internal.cypher.temporal;

import java.time.DateTimeException;
import java.time.temporal.Temporal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.value.DurationMath;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.query.CalendarDuration;

/** What expressions do with dates, times and durations. */
public final class Temporals {
  private Temporals() {}

  public static boolean isTemporal(@Nullable Object value) {
    ValueKind kind = ValueKind.of(value);
    return kind != null && kind.isTemporal();
  }

  /** A component, such as {@code year}. One that the value lacks is refused. */
  public static Object field(Object value, String key) {
    try {
      return Fields.read(value, key);
    } catch (ArithmeticException e) {
      throw Mistakes.refused("." + key, e);
    }
  }

  /** The result, or null if the operator does not apply to these operands. */
  public static @Nullable Object arithmetic(BinaryOp operator, Object left, Object right) {
    try {
      if (left instanceof CalendarDuration duration) {
        return operate(operator, duration, right);
      }
      if (!(right instanceof CalendarDuration duration)) {
        return null;
      }
      return switch (operator) {
        case ADD, MULTIPLY -> operate(operator, duration, left);
        case SUBTRACT -> left instanceof Temporal point ? point.minus(duration) : null;
        default -> null;
      };
    } catch (DateTimeException | ArithmeticException e) {
      throw Mistakes.refused("%s %s %s".formatted(left, operator.symbol, right), e);
    }
  }

  private static @Nullable Object operate(
      BinaryOp operator, CalendarDuration duration, Object operand) {
    return switch (operand) {
      case Temporal point when operator == BinaryOp.ADD -> point.plus(duration);
      case CalendarDuration other when operator == BinaryOp.ADD ->
          DurationMath.plus(duration, other, 1);
      case CalendarDuration other when operator == BinaryOp.SUBTRACT ->
          DurationMath.plus(duration, other, -1);
      case Number factor when operator == BinaryOp.MULTIPLY ->
          Durations.scale(duration, factor, 1L);
      case Number divisor when operator == BinaryOp.DIVIDE ->
          Durations.scale(duration, 1L, divisor);
      default -> null;
    };
  }

  /** The opposite of a duration. */
  public static Object negate(Object value) {
    if (!(value instanceof CalendarDuration)) {
      throw Mistakes.type("What follows a minus sign", "a number or a duration", value);
    }
    return Objects.requireNonNull(arithmetic(BinaryOp.SUBTRACT, CalendarDuration.ZERO, value));
  }

  /** The ISO 8601 form, which the function of the value's type reads back. */
  public static String text(Object value) {
    return value.toString();
  }
}
