package org.kithdb.internal.loader.importer;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.schema.Type;

/**
 * The temporal types of Neo4j's headers, whose cells are in the ISO 8601 forms that Cypher reads.
 */
enum TemporalType {
  DATE(Type.DATE, "2024-01-31"),
  DATETIME(Type.DATETIME, "2024-01-31T09:30:00Z"),
  LOCALDATETIME(Type.ANY, "2024-01-31T09:30:00"),
  LOCALTIME(Type.ANY, "09:30:00"),
  TIME(Type.ANY, "09:30:00+01:00"),
  DURATION(Type.ANY, "P1Y2M3DT4H5M6.5S");

  private static final Pattern DAY =
      Pattern.compile(
          "(\\d{4}|[-+]\\d{4,9}(?=-|$))(?:-?(?:W(\\d\\d)-?(\\d)?|(\\d{3})|(\\d\\d)-?(\\d\\d)?))?");
  private static final Pattern CLOCK =
      Pattern.compile(
          "T?(\\d\\d|\\d(?=:)):?(\\d\\d)?:?(\\d\\d)?(?:(?<=\\d\\d:?\\d\\d:?\\d\\d)[.,](\\d{1,9}))?");
  private static final Pattern ZONED_CLOCK = Pattern.compile("([^-+Z]+)(.*)");
  private static final Pattern DAY_AND_REST =
      Pattern.compile("([^T \\[]+)(?:[T ]([^-+Z\\[]+)([^\\[]*))?(?:\\[(.+)])?");

  /** The type of a new property. Only {@code ANY} holds those that have no column of their own. */
  final Type stored;

  final String example;

  TemporalType(Type stored, String example) {
    this.stored = stored;
    this.example = example;
  }

  /**
   * The value that Cypher's function of this name makes of a text.
   *
   * @param zone that of a text which names none
   * @throws DateTimeException if it makes none
   */
  Object parse(String text, ZoneId zone) {
    return switch (this) {
      case DATE -> day(text);
      case DATETIME -> dateTime(text, zone);
      case LOCALDATETIME -> localDateTime(text);
      case LOCALTIME -> clock(text);
      case TIME -> time(text, zone);
      case DURATION -> Durations.parse(text);
    };
  }

  static ZonedDateTime dateTime(String text, ZoneId usual) {
    Matcher parts = match(DAY_AND_REST, text);
    ZoneOffset offset = hasOffset(parts) ? ZoneOffset.of(parts.group(3)) : null;
    ZoneId zone =
        parts.group(4) != null ? ZoneId.of(parts.group(4)) : offset != null ? offset : usual;
    return offset == null
        ? local(parts).atZone(zone)
        : ZonedDateTime.ofStrict(local(parts), offset, zone);
  }

  private static LocalDateTime localDateTime(String text) {
    Matcher parts = match(DAY_AND_REST, text);
    if (hasOffset(parts) || parts.group(4) != null) {
      throw new DateTimeException("A local time has no zone");
    }
    return local(parts);
  }

  private static OffsetTime time(String text, ZoneId zone) {
    Matcher parts = match(ZONED_CLOCK, text);
    return clock(parts.group(1))
        .atOffset(
            parts.group(2).isEmpty()
                ? zone.getRules().getOffset(Instant.now())
                : ZoneOffset.of(parts.group(2)));
  }

  private static boolean hasOffset(Matcher parts) {
    return parts.end(3) > parts.start(3);
  }

  private static LocalDateTime local(Matcher parts) {
    return day(parts.group(1))
        .atTime(parts.group(2) == null ? LocalTime.MIDNIGHT : clock(parts.group(2)));
  }

  private static LocalDate day(String text) {
    Matcher parts = match(DAY, text);
    int year = number(parts, 1, 0);
    if (parts.group(2) != null) {
      LocalDate inFirstWeek = LocalDate.of(year, 1, 4);
      TemporalField week = IsoFields.WEEK_OF_WEEK_BASED_YEAR;
      return inFirstWeek
          .with(week, inFirstWeek.range(week).checkValidValue(number(parts, 2, 1), week))
          .with(ChronoField.DAY_OF_WEEK, number(parts, 3, 1));
    }
    return parts.group(4) != null
        ? LocalDate.ofYearDay(year, number(parts, 4, 1))
        : LocalDate.of(year, number(parts, 5, 1), number(parts, 6, 1));
  }

  private static LocalTime clock(String text) {
    Matcher parts = match(CLOCK, text);
    String fraction = Objects.requireNonNullElse(parts.group(4), "") + "000000000";
    return LocalTime.of(
        number(parts, 1, 0),
        number(parts, 2, 0),
        number(parts, 3, 0),
        Integer.parseInt(fraction, 0, 9, 10));
  }

  private static Matcher match(Pattern pattern, String text) {
    Matcher parts = pattern.matcher(text);
    if (!parts.matches()) {
      throw new DateTimeException("Not ISO 8601");
    }
    return parts;
  }

  private static int number(Matcher parts, int group, int absent) {
    return parts.group(group) == null ? absent : Integer.parseInt(parts.group(group));
  }
}
