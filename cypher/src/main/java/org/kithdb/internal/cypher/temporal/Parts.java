package org.kithdb.internal.cypher.temporal;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/** A point in time taken apart. The offset settles the hour that a named zone passes twice. */
record Parts(
    @Nullable LocalDate date,
    @Nullable LocalTime time,
    @Nullable ZoneId zone,
    @Nullable ZoneOffset offset) {
  static final Parts NONE = new Parts(null, null, null, null);

  /** Refuses what is no point in time, calling it {@code role}. */
  static Parts of(@Nullable Object value, String role) {
    return switch (value) {
      case ZonedDateTime zoned -> of(zoned);
      case LocalDate date -> new Parts(date, null, null, null);
      case LocalDateTime local -> new Parts(local.toLocalDate(), local.toLocalTime(), null, null);
      case LocalTime time -> new Parts(null, time, null, null);
      case OffsetTime time ->
          new Parts(null, time.toLocalTime(), time.getOffset(), time.getOffset());
      case null, default -> throw Mistakes.type(role, "a date or a time", value);
    };
  }

  static Parts of(ZonedDateTime zoned) {
    return new Parts(zoned.toLocalDate(), zoned.toLocalTime(), zoned.getZone(), zoned.getOffset());
  }

  Parts with(@Nullable LocalDate newDate, @Nullable LocalTime newTime) {
    return new Parts(newDate, newTime, zone, offset);
  }

  LocalDate requireDate() {
    if (date == null) {
      throw Mistakes.value("A date is needed, but only a time of day was given.");
    }
    return date;
  }

  LocalTime requireTime() {
    if (time == null) {
      throw Mistakes.value("A time of day is needed, but only a date was given.");
    }
    return time;
  }

  ZoneOffset offsetAt(Instant now) {
    if (offset != null) {
      return offset;
    }
    return zone == null ? ZoneOffset.UTC : zone.getRules().getOffset(now);
  }

  LocalDateTime local() {
    return requireDate().atTime(time == null ? LocalTime.MIDNIGHT : time);
  }

  ZonedDateTime zoned() {
    return ZonedDateTime.ofLocal(local(), zone == null ? ZoneOffset.UTC : zone, offset);
  }
}
