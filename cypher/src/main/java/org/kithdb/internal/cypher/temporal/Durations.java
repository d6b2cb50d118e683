package org.kithdb.internal.cypher.temporal;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kithdb.internal.value.DurationMath;
import org.kithdb.internal.value.IsoText;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.QueryException;

/** Makes and scales durations from a query's values, and refuses those that do not fit. */
final class Durations {
  private static final Keys UNITS =
      new Keys(
          "duration()",
          List.of(
              "years",
              "quarters",
              "months",
              "weeks",
              "days",
              "hours",
              "minutes",
              "seconds",
              "milliseconds",
              "microseconds",
              "nanoseconds"));

  private Durations() {}

  static CalendarDuration of(Map<?, ?> map) {
    Map<String, BigDecimal> amounts = new HashMap<>();
    UNITS.spell(map).forEach((unit, amount) -> amounts.put(unit, decimal(amount, unit)));
    return DurationMath.sum(amounts);
  }

  static CalendarDuration parse(String text) {
    return IsoText.IN_QUERIES
        .duration(text)
        .orElseThrow(
            () ->
                Mistakes.value(
                    "duration() cannot read %s. Write it like 'P1Y2M3DT4H5M6.5S'."
                        .formatted(Mistakes.describe(text))));
  }

  static CalendarDuration scale(CalendarDuration duration, Number multiplier, Number divisor) {
    BigDecimal factor = decimal(multiplier, "A duration's factor");
    if (divisor.doubleValue() == 0) {
      throw new QueryException(
          QueryException.Kind.ARITHMETIC, "DivisionByZero", "A duration was divided by zero.");
    }
    return DurationMath.scale(duration, factor, decimal(divisor, "A duration's divisor"));
  }

  private static BigDecimal decimal(Object value, String role) {
    return switch (value) {
      case Long whole -> BigDecimal.valueOf(whole);
      case Double real when Double.isFinite(real) -> BigDecimal.valueOf(real);
      default -> throw Mistakes.type(role, "a finite number", value);
    };
  }
}
