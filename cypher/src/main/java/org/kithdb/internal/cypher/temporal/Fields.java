package org.kithdb.internal.cypher.temporal;

import static java.util.Map.entry;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalField;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.kithdb.query.CalendarDuration;

/** What a dot reads from a date, a time or a duration. */
final class Fields {
  private static final Map<String, Function<Temporal, Object>> OF_POINTS =
      Map.ofEntries(
          field("year", ChronoField.YEAR),
          field("quarter", IsoFields.QUARTER_OF_YEAR),
          field("month", ChronoField.MONTH_OF_YEAR),
          field("week", IsoFields.WEEK_OF_WEEK_BASED_YEAR),
          field("weekYear", IsoFields.WEEK_BASED_YEAR),
          field("day", ChronoField.DAY_OF_MONTH),
          field("ordinalDay", ChronoField.DAY_OF_YEAR),
          field("weekDay", ChronoField.DAY_OF_WEEK),
          field("dayOfWeek", ChronoField.DAY_OF_WEEK),
          field("quarterDay", IsoFields.DAY_OF_QUARTER),
          field("dayOfQuarter", IsoFields.DAY_OF_QUARTER),
          field("hour", ChronoField.HOUR_OF_DAY),
          field("minute", ChronoField.MINUTE_OF_HOUR),
          field("second", ChronoField.SECOND_OF_MINUTE),
          field("millisecond", ChronoField.MILLI_OF_SECOND),
          field("microsecond", ChronoField.MICRO_OF_SECOND),
          field("nanosecond", ChronoField.NANO_OF_SECOND),
          field("offsetSeconds", ChronoField.OFFSET_SECONDS),
          field("epochSeconds", ChronoField.INSTANT_SECONDS),
          entry("offsetMinutes", time -> time.getLong(ChronoField.OFFSET_SECONDS) / 60),
          entry("epochMillis", time -> Instant.from(time).toEpochMilli()),
          entry("offset", time -> ZoneOffset.from(time).getId()),
          entry("timezone", time -> ZoneId.from(time).getId()));

  private static final Map<String, ToLongFunction<CalendarDuration>> OF_DURATIONS =
      Map.ofEntries(
          entry("years", d -> d.months() / 12),
          entry("quarters", d -> d.months() / 3),
          entry("months", CalendarDuration::months),
          entry("weeks", d -> d.days() / 7),
          entry("days", CalendarDuration::days),
          entry("hours", d -> d.seconds() / 3600),
          entry("minutes", d -> d.seconds() / 60),
          entry("seconds", CalendarDuration::seconds),
          entry("milliseconds", d -> fractions(d, 1000)),
          entry("microseconds", d -> fractions(d, 1_000_000)),
          entry("nanoseconds", d -> fractions(d, 1_000_000_000)),
          entry("quartersOfYear", d -> d.months() / 3 % 4),
          entry("monthsOfQuarter", d -> d.months() % 3),
          entry("monthsOfYear", d -> d.months() % 12),
          entry("daysOfWeek", d -> d.days() % 7),
          entry("minutesOfHour", d -> d.seconds() / 60 % 60),
          entry("secondsOfMinute", d -> d.seconds() % 60),
          entry("millisecondsOfSecond", d -> d.nanos() / 1_000_000L),
          entry("microsecondsOfSecond", d -> d.nanos() / 1000L),
          entry("nanosecondsOfSecond", CalendarDuration::nanos));

  private static final Keys POINT_KEYS = new Keys("A date or a time", OF_POINTS.keySet());
  private static final Keys DURATION_KEYS = new Keys("A duration", OF_DURATIONS.keySet());

  private Fields() {}

  private static Map.Entry<String, Function<Temporal, Object>> field(
      String name, TemporalField field) {
    return entry(name, time -> time.getLong(field));
  }

  private static long fractions(CalendarDuration duration, int perSecond) {
    return Math.addExact(
        Math.multiplyExact(duration.seconds(), perSecond),
        duration.nanos() / (1_000_000_000 / perSecond));
  }

  static Object read(Object value, String key) {
    if (value instanceof CalendarDuration duration) {
      return Objects.requireNonNull(OF_DURATIONS.get(DURATION_KEYS.spell(key)))
          .applyAsLong(duration);
    }
    Function<Temporal, Object> reader = OF_POINTS.get(key);
    try {
      return (reader != null
              ? reader
              : Objects.requireNonNull(OF_POINTS.get(POINT_KEYS.spell(key))))
          .apply((Temporal) value);
    } catch (DateTimeException _) {
      throw Mistakes.value("%s has no %s. Make a datetime of it first.".formatted(value, key));
    }
  }
}
