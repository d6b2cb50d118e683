package org.kithdb.query;

import java.time.Duration;
import java.time.Period;

/**
 * An amount of time in months, days and seconds. The three are kept apart, because a month has no
 * fixed number of days, and a day no fixed number of seconds where clocks change.
 *
 * @param nanos added to the seconds; from 0 to 999,999,999
 */
public record CalendarDuration(long months, long days, long seconds, int nanos) {
  /** No time at all. */
  public static final CalendarDuration ZERO = new CalendarDuration(0, 0, 0, 0);

  private static final int NANOS_PER_SECOND = 1_000_000_000;

  /** Refuses nanoseconds outside their range. */
  public CalendarDuration {
    if (nanos < 0 || nanos >= NANOS_PER_SECOND) {
      throw new IllegalArgumentException("nanos must be from 0 to 999,999,999, but is " + nanos);
    }
  }

  /** Carries any number of nanoseconds, of either sign, into the seconds. */
  public static CalendarDuration of(long months, long days, long seconds, long nanos) {
    return new CalendarDuration(
        months,
        days,
        Math.addExact(seconds, Math.floorDiv(nanos, NANOS_PER_SECOND)),
        Math.floorMod(nanos, NANOS_PER_SECOND));
  }

  /** The same seconds and nanoseconds. */
  public static CalendarDuration of(Duration duration) {
    return new CalendarDuration(0, 0, duration.getSeconds(), duration.getNano());
  }

  /** The same months and days. */
  public static CalendarDuration of(Period period) {
    return new CalendarDuration(period.toTotalMonths(), period.getDays(), 0, 0);
  }

  /** The seconds and nanoseconds, without the months and days. */
  public Duration time() {
    return Duration.ofSeconds(seconds, nanos);
  }

  /** The ISO 8601 form, with a sign on each part: {@code P1Y2M-3DT4H5.5S}. */
  @Override
  public String toString() {
    if (equals(ZERO)) {
      return "PT0S";
    }
    return "P"
        + part(months / 12, 'Y')
        + part(months % 12, 'M')
        + part(days, 'D')
        + (time().isZero() ? "" : time().toString().substring(1));
  }

  private static String part(long amount, char unit) {
    return amount == 0 ? "" : Long.toString(amount) + unit;
  }
}
