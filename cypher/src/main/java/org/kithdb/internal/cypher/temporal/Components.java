package org.kithdb.internal.cypher.temporal;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Days;
import org.kithdb.internal.value.IsoText;

/** Builds a point in time from a map such as {@code {date: d, hour: 9, timezone: 'Asia/Tokyo'}}. */
final class Components {
  private static final List<String> DATE_KEYS =
      List.of(
          "date",
          "year",
          "month",
          "day",
          "week",
          "dayOfWeek",
          "quarter",
          "dayOfQuarter",
          "ordinalDay");
  private static final List<String> TIME_KEYS =
      List.of("time", "hour", "minute", "second", "millisecond", "microsecond", "nanosecond");
  private static final List<String> EPOCH_KEYS = List.of("epochSeconds", "epochMillis");
  private static final Map<Form, Keys> KEYS =
      Stream.of(Form.values()).collect(Collectors.toMap(form -> form, Components::keysOf));

  private final Form form;
  private final Map<String, Object> values;

  Components(Form form, Map<?, ?> map) {
    this.form = form;
    Map<Object, Object> filled = new HashMap<>();
    map.forEach(
        (key, value) ->
            filled.put(key, value != null ? value : Objects.requireNonNull(leastOf(key))));
    values = Objects.requireNonNull(KEYS.get(form)).spell(filled);
  }

  /**
   * What null means for a key, or null if that key has no default and the whole value is unknown.
   */
  static @Nullable Long leastOf(Object key) {
    return switch (key.toString().toLowerCase(Locale.ROOT)) {
      case "month", "day", "week", "dayofweek", "quarter", "dayofquarter", "ordinalday" -> 1L;
      case "hour", "minute", "second", "millisecond", "microsecond", "nanosecond" -> 0L;
      default -> null;
    };
  }

  private static Keys keysOf(Form form) {
    List<String> keys = new ArrayList<>(List.of("timezone"));
    keys.addAll(form.hasDate ? DATE_KEYS : List.of());
    keys.addAll(form.hasTime ? TIME_KEYS : List.of());
    keys.addAll(form.hasDate && form.hasTime ? List.of("datetime") : List.of());
    keys.addAll(form == Form.DATE_TIME ? EPOCH_KEYS : List.of());
    return new Keys(form.function + "()", keys);
  }

  static ZoneId zone(@Nullable Object name) {
    if (name instanceof String text) {
      return IsoText.zone(text);
    }
    throw Mistakes.type("A time zone", "text such as '+01:00' or 'Europe/Oslo'", name);
  }

  /** A zone alone asks for the time there now. A zone given with a zoned time moves that time. */
  Temporal build(Instant now) {
    if (values.size() == 1 && has("timezone")) {
      return form.of(Parts.of(now.atZone(zone(values.get("timezone")))), now);
    }
    Parts parts = fill(selected());
    ZoneId zone = zone();
    if (zone == null) {
      return form.of(parts, now);
    }
    if (parts.zone() == null) {
      return form.of(new Parts(parts.date(), parts.time(), zone, null), now);
    }
    return form == Form.TIME
        ? ((OffsetTime) form.of(parts, now)).withOffsetSameInstant(zone.getRules().getOffset(now))
        : parts.zoned().withZoneSameInstant(zone);
  }

  /** Sets the components of a truncated value. A zone replaces its zone, and moves nothing. */
  Temporal adjust(Parts truncated, Instant now) {
    if (has("date", "time", "datetime", "epochSeconds", "epochMillis")) {
      throw Mistakes.value("The map of truncate() takes only numbers, such as day, and timezone.");
    }
    int nanos = truncated.time() == null ? 0 : truncated.time().get(ChronoField.NANO_OF_SECOND);
    if (nanos > 0 && !has("millisecond")) {
      values.put("millisecond", nanos / 1_000_000L);
      if (nanos % 1_000_000 > 0) {
        values.putIfAbsent("microsecond", nanos / 1000L % 1000);
      }
    }
    Parts parts = fill(truncated);
    ZoneId zone = zone();
    return form.of(zone == null ? parts : new Parts(parts.date(), parts.time(), zone, null), now);
  }

  private @Nullable ZoneId zone() {
    if (has("timezone") && !form.hasZone) {
      throw Mistakes.value(
          form.function + "() takes a timezone only alone, to tell the time there.");
    }
    return has("timezone") ? zone(values.get("timezone")) : null;
  }

  /** What the keys that hold whole dates and times supply. */
  private Parts selected() {
    if (Stream.of(has("datetime"), has("epochSeconds"), has("epochMillis"), has("date", "time"))
            .filter(given -> given)
            .count()
        > 1) {
      throw Mistakes.value(
          "Give only one of datetime, epochSeconds, epochMillis, and date with time.");
    }
    if (has("epochSeconds", "epochMillis")) {
      Instant instant =
          has("epochMillis")
              ? Instant.ofEpochMilli(number("epochMillis", 0))
              : Instant.ofEpochSecond(number("epochSeconds", 0));
      return Parts.of(instant.atZone(ZoneOffset.UTC));
    }
    if (has("datetime")) {
      Parts whole = Parts.of(values.get("datetime"), "datetime");
      return whole.with(whole.requireDate(), whole.requireTime());
    }
    Parts timed = has("time") ? Parts.of(values.get("time"), "time") : Parts.NONE;
    return timed.with(
        has("date") ? Parts.of(values.get("date"), "date").requireDate() : null,
        has("time") ? timed.requireTime() : null);
  }

  private Parts fill(Parts base) {
    return base.with(
        form.hasDate ? date(base.date()) : null, form.hasTime ? time(base.time()) : null);
  }

  private LocalDate date(@Nullable LocalDate given) {
    if (given == null && !has("year")) {
      throw Mistakes.value(form.function + "() needs a year, or a date to start from.");
    }
    if (Stream.of(
                has("month", "day"),
                has("week", "dayOfWeek"),
                has("quarter", "dayOfQuarter"),
                has("ordinalDay"))
            .filter(used -> used)
            .count()
        > 1) {
      throw Mistakes.value("Name a day in one way: by month, week, quarter or ordinalDay.");
    }
    if (given == null) {
      refuseGaps();
    }
    // 2001 began on a Monday, so every one of this date's components is the first.
    LocalDate base = given != null ? given : LocalDate.of(2001, 1, 1);
    if (has("week", "dayOfWeek")) {
      return Days.ofWeek(
          small("year", base.get(IsoFields.WEEK_BASED_YEAR)),
          small("week", base.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)),
          small("dayOfWeek", base.getDayOfWeek().getValue()));
    }
    int year = small("year", base.getYear());
    if (has("ordinalDay")) {
      return LocalDate.ofYearDay(year, small("ordinalDay", 1));
    }
    if (has("quarter", "dayOfQuarter")) {
      return day(
          LocalDate.of(year, 1, 1)
              .with(
                  IsoFields.QUARTER_OF_YEAR, small("quarter", base.get(IsoFields.QUARTER_OF_YEAR))),
          IsoFields.DAY_OF_QUARTER,
          "dayOfQuarter",
          base);
    }
    return day(
        LocalDate.of(year, small("month", base.getMonthValue()), 1),
        ChronoField.DAY_OF_MONTH,
        "day",
        base);
  }

  /** Only the smallest units may be left out, so a time of day needs a whole date. */
  private void refuseGaps() {
    requireWith("month", "day");
    requireWith("week", "dayOfWeek");
    requireWith("quarter", "dayOfQuarter");
    if (!has("ordinalDay")) {
      requireWith(
          has("week") ? "dayOfWeek" : has("quarter") ? "dayOfQuarter" : "day",
          TIME_KEYS.toArray(String[]::new));
    }
  }

  private void requireWith(String larger, String... smaller) {
    for (String key : smaller) {
      if (has(key) && !has(larger)) {
        throw Mistakes.value(
            "%s() was given %s without %s. Give both.".formatted(form.function, key, larger));
      }
    }
  }

  /**
   * A day that was asked for must exist. One kept from the base moves back to the last that does.
   */
  private LocalDate day(LocalDate first, TemporalField field, String key, LocalDate base) {
    return Days.strictly(
        first, field, number(key, Math.min(base.get(field), first.range(field).getMaximum())));
  }

  private LocalTime time(@Nullable LocalTime given) {
    if (given == null && !form.hasDate && !has("hour")) {
      throw Mistakes.value(form.function + "() needs an hour, or a time to start from.");
    }
    if (given == null) {
      requireWith("hour", "minute");
      requireWith("minute", "second");
      requireWith("second", "millisecond", "microsecond", "nanosecond");
    }
    LocalTime base = given != null ? given : LocalTime.MIDNIGHT;
    return LocalTime.of(
        small("hour", base.getHour()),
        small("minute", base.getMinute()),
        small("second", base.getSecond()),
        has("millisecond", "microsecond", "nanosecond") ? nanos() : base.getNano());
  }

  /** Each fraction must stay below the next larger one that is given. */
  private int nanos() {
    int total = 0;
    int room = 1_000_000_000;
    int unit = 1_000_000;
    for (String key : List.of("millisecond", "microsecond", "nanosecond")) {
      if (has(key)) {
        int amount = small(key, 0);
        if (amount < 0 || amount >= room / unit) {
          throw Mistakes.value(
              "%s must be from 0 to %s, but is %s.".formatted(key, room / unit - 1, amount));
        }
        total += amount * unit;
        room = unit;
      }
      unit /= 1000;
    }
    return total;
  }

  private boolean has(String... keys) {
    for (String key : keys) {
      if (values.containsKey(key)) {
        return true;
      }
    }
    return false;
  }

  private int small(String key, int otherwise) {
    return Math.toIntExact(number(key, otherwise));
  }

  private long number(String key, long otherwise) {
    return switch (values.get(key)) {
      case null -> otherwise;
      case Long number -> number;
      case Object other -> throw Mistakes.type(key, "an integer", other);
    };
  }
}
