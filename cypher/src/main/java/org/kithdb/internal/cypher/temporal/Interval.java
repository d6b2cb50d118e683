package org.kithdb.internal.cypher.temporal;

import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kithdb.query.CalendarDuration;

/**
 * Two points in time of one type. Each has borrowed the date or the zone that only the other had.
 */
record Interval(Temporal from, Temporal to) {
  static Interval of(@Nullable Object start, @Nullable Object end) {
    Parts first = Parts.of(start, "The start");
    Parts second = Parts.of(end, "The end");
    return new Interval(complete(first, second), complete(second, first));
  }

  private static Temporal complete(Parts own, Parts other) {
    LocalDate date =
        own.date() != null ? own.date() : Objects.requireNonNullElse(other.date(), LocalDate.EPOCH);
    var parts =
        new Parts(date, own.time(), own.zone() != null ? own.zone() : other.zone(), own.offset());
    return parts.zone() == null ? parts.local() : parts.zoned();
  }

  /** Whole months, then whole days, then the rest. */
  CalendarDuration between() {
    long months = from.until(to, ChronoUnit.MONTHS);
    Temporal afterMonths = from.plus(months, ChronoUnit.MONTHS);
    long days = afterMonths.until(to, ChronoUnit.DAYS);
    Duration rest = Duration.between(afterMonths.plus(days, ChronoUnit.DAYS), to);
    return new CalendarDuration(months, days, rest.getSeconds(), rest.getNano());
  }

  CalendarDuration inMonths() {
    return new CalendarDuration(from.until(to, ChronoUnit.MONTHS), 0, 0, 0);
  }

  CalendarDuration inDays() {
    return new CalendarDuration(0, from.until(to, ChronoUnit.DAYS), 0, 0);
  }

  CalendarDuration inSeconds() {
    return CalendarDuration.of(Duration.between(from, to));
  }
}
