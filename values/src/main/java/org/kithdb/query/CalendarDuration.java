package org.kithdb.query;

import java.time.Duration;
import java.time.Period;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalUnit;
import java.time.temporal.UnsupportedTemporalTypeException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * An amount of time in months, days and seconds. The three are kept apart, because a month has no
 * fixed number of days, and a day no fixed number of seconds where clocks change.
 *
 * @param nanos added to the seconds; from 0 to 999,999,999
 */
@NullMarked
public record CalendarDuration(long months, long days, long seconds, int nanos)
    implements TemporalAmount {
  /** No time at all. */
  public static final CalendarDuration ZERO = new CalendarDuration(0, 0, 0, 0);

  private static final int NANOS_PER_SECOND = 1_000_000_000;
  private static final Pattern TEXT =
      Pattern.compile("P(?=.)(?:(-?\\d+)Y)?(?:(-?\\d+)M)?(?:(-?\\d+)D)?(T.+)?");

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
    return new CalendarDuration(period.toTotalMonths(), period.get(ChronoUnit.DAYS), 0, 0);
  }

  /**
   * Reads what {@link #toString} writes.
   *
   * @throws java.time.DateTimeException if the text has another form
   */
  public static CalendarDuration parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (!parts.matches()) {
      throw new DateTimeParseException("Text is no duration like P1Y2M3DT4H5M6.5S", text, 0);
    }
    try {
      Duration time = parts.group(4) == null ? Duration.ZERO : Duration.parse("P" + parts.group(4));
      long months =
          Math.addExact(Math.multiplyExact(amount(parts.group(1)), 12), amount(parts.group(2)));
      return new CalendarDuration(
          months, amount(parts.group(3)), time.getSeconds(), time.getNano());
    } catch (ArithmeticException | NumberFormatException e) {
      throw new DateTimeParseException("The duration is out of range", text, 0, e);
    }
  }

  private static long amount(@Nullable String digits) {
    return digits == null ? 0 : Long.parseLong(digits);
  }

  /** The seconds and nanoseconds, without the months and days. */
  public Duration time() {
    return Duration.ofSeconds(seconds, nanos);
  }

  @Override
  public List<TemporalUnit> getUnits() {
    return List.of(ChronoUnit.MONTHS, ChronoUnit.DAYS, ChronoUnit.SECONDS, ChronoUnit.NANOS);
  }

  @Override
  public long get(TemporalUnit unit) {
    return switch (unit) {
      case ChronoUnit.MONTHS -> months;
      case ChronoUnit.DAYS -> days;
      case ChronoUnit.SECONDS -> seconds;
      case ChronoUnit.NANOS -> nanos;
      default -> throw new UnsupportedTemporalTypeException("Unsupported unit: " + unit);
    };
  }

  /** Adds as Cypher does: a date takes whole days only, and a time of day no months or days. */
  @Override
  public Temporal addTo(Temporal point) {
    return move(point, 1);
  }

  @Override
  public Temporal subtractFrom(Temporal point) {
    return move(point, -1);
  }

  private Temporal move(Temporal point, int sign) {
    Temporal moved = point;
    if (point.isSupported(ChronoUnit.DAYS)) {
      moved =
          moved
              .plus(Math.multiplyExact(months, sign), ChronoUnit.MONTHS)
              .plus(Math.multiplyExact(days, sign), ChronoUnit.DAYS);
    }
    if (!point.isSupported(ChronoUnit.SECONDS)) {
      return moved.plus(sign * time().dividedBy(ChronoUnit.DAYS.getDuration()), ChronoUnit.DAYS);
    }
    return sign > 0 ? moved.plus(time()) : moved.minus(time());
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
