package org.kithdb.internal.cypher.temporal;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.kithdb.internal.value.Days;

/** Rounds a point in time down to a unit. */
final class Truncation {
  private static final Map<String, UnaryOperator<LocalDate>> DATE_UNITS =
      Map.of(
          "millennium", date -> years(date, 1000),
          "century", date -> years(date, 100),
          "decade", date -> years(date, 10),
          "year", date -> years(date, 1),
          "weekYear", date -> Days.ofWeek(date.get(IsoFields.WEEK_BASED_YEAR), 1, 1),
          "quarter", date -> date.with(IsoFields.DAY_OF_QUARTER, 1),
          "month", date -> date.withDayOfMonth(1),
          "week", date -> date.with(DayOfWeek.MONDAY));
  private static final Map<String, ChronoUnit> TIME_UNITS =
      Map.of(
          "day",
          ChronoUnit.DAYS,
          "hour",
          ChronoUnit.HOURS,
          "minute",
          ChronoUnit.MINUTES,
          "second",
          ChronoUnit.SECONDS,
          "millisecond",
          ChronoUnit.MILLIS,
          "microsecond",
          ChronoUnit.MICROS);
  private static final Keys UNITS =
      new Keys(
          "The list of units",
          Stream.concat(DATE_UNITS.keySet().stream(), TIME_UNITS.keySet().stream()).toList());

  private Truncation() {}

  static Parts truncate(Parts parts, String unitName) {
    String unit = UNITS.spell(unitName);
    UnaryOperator<LocalDate> rounding = DATE_UNITS.get(unit);
    if (rounding != null) {
      return parts.with(rounding.apply(parts.requireDate()), LocalTime.MIDNIGHT);
    }
    return parts.with(
        parts.date(),
        Objects.requireNonNullElse(parts.time(), LocalTime.MIDNIGHT)
            .truncatedTo(Objects.requireNonNull(TIME_UNITS.get(unit))));
  }

  private static LocalDate years(LocalDate date, int step) {
    return LocalDate.of(Math.floorDiv(date.getYear(), step) * step, 1, 1);
  }
}
