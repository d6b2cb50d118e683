package org.kithdb.internal.cypher.temporal;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.BinaryOp;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.query.CalendarDuration;

/** What expressions do with dates, times and durations. */
public final class Temporals {
  /** In the order that ORDER BY gives values of different types. */
  private static final List<Class<?>> TYPES =
      List.of(
          ZonedDateTime.class,
          LocalDateTime.class,
          LocalDate.class,
          OffsetTime.class,
          LocalTime.class,
          CalendarDuration.class);

  private Temporals() {}

  public static boolean isTemporal(@Nullable Object value) {
    return value instanceof ZonedDateTime
        || value instanceof LocalDate
        || value instanceof CalendarDuration
        || value instanceof LocalDateTime
        || value instanceof LocalTime
        || value instanceof OffsetTime;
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
          Durations.plus(duration, other, 1);
      case CalendarDuration other when operator == BinaryOp.SUBTRACT ->
          Durations.plus(duration, other, -1);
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

  /** The sign of the comparison, or null if the two are incomparable, as all durations are. */
  public static @Nullable Integer compare(Object a, Object b) {
    return a.getClass() != b.getClass() || a instanceof CalendarDuration ? null : order(a, b);
  }

  /** A total order, in which only equal values tie. */
  public static int order(Object a, Object b) {
    if (a.getClass() != b.getClass()) {
      return TYPES.indexOf(a.getClass()) - TYPES.indexOf(b.getClass());
    }
    return a instanceof CalendarDuration duration
        ? Durations.ORDER.compare(duration, (CalendarDuration) b)
        : ValueOrder.compare(a, b);
  }

  /** The ISO 8601 form, which the function of the value's type reads back. */
  public static String text(Object value) {
    return value.toString();
  }
}
