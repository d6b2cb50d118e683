package org.kithdb.internal.cypher.temporal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.QueryException;

/**
 * Makes and scales durations, in exact decimals. A fraction of a month becomes days, a fraction of
 * a day becomes seconds, and a fraction of a nanosecond is dropped.
 */
final class Durations {
  /** The Gregorian average. */
  private static final BigDecimal DAYS_PER_MONTH = new BigDecimal("30.436875");

  private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);
  private static final int NANO_DIGITS = 9;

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
  private static final Pattern WITH_UNITS =
      Pattern.compile(
          "(?<sign>[+-])?P(?=.)(?:(?<years>#)Y)?(?:(?<months>#)M)?(?:(?<weeks>#)W)?(?:(?<days>#)D)?(?:T(?=.)(?:(?<hours>#)H)?(?:(?<minutes>#)M)?(?:(?<seconds>#)S)?)?"
              .replace("#", "[+-]?\\d{1,19}(?:[.,]\\d{1,19})?"),
          Pattern.CASE_INSENSITIVE);
  private static final Pattern LIKE_A_DATE =
      Pattern.compile(
          "(?<sign>[+-])?P(?<years>\\d{4})-?(?<months>\\d{2})-?(?<days>\\d{2})(?:T(?<hours>\\d{2}):?(?<minutes>\\d{2}):?(?<seconds>\\d{2}(?:[.,]\\d{1,9})?))?",
          Pattern.CASE_INSENSITIVE);

  /** By length in average months and days, and then so that only equal durations tie. */
  static final Comparator<CalendarDuration> ORDER =
      Comparator.comparing(Durations::length)
          .thenComparingLong(CalendarDuration::months)
          .thenComparingLong(CalendarDuration::days);

  private Durations() {}

  static CalendarDuration of(Map<?, ?> map) {
    Map<String, BigDecimal> amounts = new HashMap<>();
    UNITS.spell(map).forEach((unit, amount) -> amounts.put(unit, decimal(amount, unit)));
    return sum(amounts);
  }

  static CalendarDuration parse(String text) {
    Matcher match =
        Stream.of(WITH_UNITS, LIKE_A_DATE)
            .map(pattern -> pattern.matcher(text))
            .filter(Matcher::matches)
            .findFirst()
            .orElseThrow(
                () ->
                    Mistakes.value(
                        "duration() cannot read %s. Write it like 'P1Y2M3DT4H5M6.5S'."
                            .formatted(Mistakes.describe(text))));
    Map<String, BigDecimal> amounts = new HashMap<>();
    for (String unit : match.namedGroups().keySet()) {
      if (!unit.equals("sign") && match.group(unit) != null) {
        var amount = new BigDecimal(match.group(unit).replace(',', '.'));
        amounts.put(unit, "-".equals(match.group("sign")) ? amount.negate() : amount);
      }
    }
    return sum(amounts);
  }

  private static CalendarDuration sum(Map<String, BigDecimal> amounts) {
    BiFunction<String, Integer, BigDecimal> times =
        (unit, factor) ->
            amounts.getOrDefault(unit, BigDecimal.ZERO).multiply(BigDecimal.valueOf(factor));
    BigDecimal nanos =
        times
            .apply("milliseconds", 1_000_000)
            .add(times.apply("microseconds", 1000))
            .add(times.apply("nanoseconds", 1));
    return carry(
        times.apply("years", 12).add(times.apply("quarters", 3)).add(times.apply("months", 1)),
        times.apply("weeks", 7).add(times.apply("days", 1)),
        times
            .apply("hours", 3600)
            .add(times.apply("minutes", 60))
            .add(times.apply("seconds", 1))
            .add(nanos.movePointLeft(NANO_DIGITS)),
        BigDecimal.ONE);
  }

  static CalendarDuration plus(CalendarDuration a, CalendarDuration b, int sign) {
    return CalendarDuration.of(
        Math.addExact(a.months(), Math.multiplyExact(b.months(), sign)),
        Math.addExact(a.days(), Math.multiplyExact(b.days(), sign)),
        Math.addExact(a.seconds(), Math.multiplyExact(b.seconds(), sign)),
        a.nanos() + (long) b.nanos() * sign);
  }

  static CalendarDuration scale(CalendarDuration duration, Number multiplier, Number divisor) {
    BigDecimal factor = decimal(multiplier, "A duration's factor");
    if (divisor.doubleValue() == 0) {
      throw new QueryException(
          QueryException.Kind.ARITHMETIC, "DivisionByZero", "A duration was divided by zero.");
    }
    return carry(
        BigDecimal.valueOf(duration.months()).multiply(factor),
        BigDecimal.valueOf(duration.days()).multiply(factor),
        seconds(duration).multiply(factor),
        decimal(divisor, "A duration's divisor"));
  }

  /** Divides unit by unit and carries each remainder down, so a third of a day is 8 hours. */
  private static CalendarDuration carry(
      BigDecimal months, BigDecimal days, BigDecimal seconds, BigDecimal divisor) {
    BigDecimal[] inMonths = months.divideAndRemainder(divisor);
    BigDecimal[] inDays =
        days.add(inMonths[1].multiply(DAYS_PER_MONTH)).divideAndRemainder(divisor);
    BigDecimal rest =
        seconds
            .add(inDays[1].multiply(SECONDS_PER_DAY))
            .divide(divisor, NANO_DIGITS, RoundingMode.DOWN);
    BigDecimal whole = rest.setScale(0, RoundingMode.FLOOR);
    return new CalendarDuration(
        inMonths[0].longValueExact(),
        inDays[0].longValueExact(),
        whole.longValueExact(),
        rest.subtract(whole).movePointRight(NANO_DIGITS).intValueExact());
  }

  private static BigDecimal length(CalendarDuration duration) {
    return BigDecimal.valueOf(duration.months())
        .multiply(DAYS_PER_MONTH)
        .add(BigDecimal.valueOf(duration.days()))
        .multiply(SECONDS_PER_DAY)
        .add(seconds(duration));
  }

  private static BigDecimal seconds(CalendarDuration duration) {
    return BigDecimal.valueOf(duration.seconds())
        .add(BigDecimal.valueOf(duration.nanos(), NANO_DIGITS));
  }

  private static BigDecimal decimal(Object value, String role) {
    return switch (value) {
      case Long whole -> BigDecimal.valueOf(whole);
      case Double real when Double.isFinite(real) -> BigDecimal.valueOf(real);
      default -> throw Mistakes.type(role, "a finite number", value);
    };
  }
}
