package org.kithdb.internal.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.Map;
import java.util.function.BiFunction;
import org.kithdb.query.CalendarDuration;

/**
 * Makes and scales durations, in exact decimals. A fraction of a month becomes days, a fraction of
 * a day becomes seconds, and a fraction of a nanosecond is dropped. A result that is out of range
 * is an {@link ArithmeticException}.
 */
public final class DurationMath {
  /** The Gregorian average. */
  private static final BigDecimal DAYS_PER_MONTH = new BigDecimal("30.436875");

  private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);
  private static final int NANO_DIGITS = 9;

  /** By length in average months and days, and then so that only equal durations tie. */
  static final Comparator<CalendarDuration> ORDER =
      Comparator.comparing(DurationMath::length)
          .thenComparingLong(CalendarDuration::months)
          .thenComparingLong(CalendarDuration::days);

  private DurationMath() {}

  /** Adds up amounts by their units, from "years" and "quarters" to "nanoseconds". */
  public static CalendarDuration sum(Map<String, BigDecimal> amounts) {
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

  public static CalendarDuration plus(CalendarDuration a, CalendarDuration b, int sign) {
    return CalendarDuration.of(
        Math.addExact(a.months(), Math.multiplyExact(b.months(), sign)),
        Math.addExact(a.days(), Math.multiplyExact(b.days(), sign)),
        Math.addExact(a.seconds(), Math.multiplyExact(b.seconds(), sign)),
        a.nanos() + (long) b.nanos() * sign);
  }

  public static CalendarDuration scale(
      CalendarDuration duration, BigDecimal factor, BigDecimal divisor) {
    return carry(
        BigDecimal.valueOf(duration.months()).multiply(factor),
        BigDecimal.valueOf(duration.days()).multiply(factor),
        seconds(duration).multiply(factor),
        divisor);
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
}
