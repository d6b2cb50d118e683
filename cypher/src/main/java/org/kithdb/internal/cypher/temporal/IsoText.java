package org.kithdb.internal.cypher.temporal;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads dates and times in ISO 8601's basic and extended forms, whole or cut short. */
final class IsoText {
  /** A year of more than four digits has a sign, and a dash after it. */
  private static final String DATE =
      "(?<year>[+-]\\d{1,9}(?=[-T]|$)|\\d{4})(?:-?(?<ordinal>\\d{3})|-?W(?<week>\\d{1,2}+)(?:-?(?<weekDay>\\d))?"
          + "|-?Q(?<quarter>\\d)(?:-?(?<quarterDay>\\d{1,2}))?"
          + "|(?:-|(?=\\d{2}))(?<month>\\d{1,2}+)(?:(?:-|(?=\\d{2}))(?<day>\\d{1,2}))?)?";

  private static final String TIME =
      "(?<hour>\\d{1,2}+)(?:(?::|(?=\\d{2}))(?<minute>\\d{1,2}+)"
          + "(?:(?::|(?=\\d{2}))(?<second>\\d{1,2}+)(?:[.,](?<fraction>\\d{1,9}))?)?)?";
  private static final String ZONE = "(?<offset>Z|[+-][\\d:]{2,8})?(?:\\[(?<zone>[^\\]]{1,64})])?";
  private static final int NANO_DIGITS = 9;
  private static final Map<Form, Pattern> PATTERNS =
      Stream.of(Form.values()).collect(Collectors.toMap(form -> form, IsoText::pattern));

  private static final Map<String, String> ZONE_NAMES =
      ZoneId.getAvailableZoneIds().stream()
          .collect(Collectors.toMap(name -> name.toUpperCase(Locale.ROOT), name -> name));

  private IsoText() {}

  /** An offset, or a zone's name in any case of letters and with spaces for underscores. */
  static ZoneId zone(String text) {
    String name = text.replace(' ', '_').toUpperCase(Locale.ROOT);
    return ZoneId.of(ZONE_NAMES.getOrDefault(name, name.contains("/") ? text : name));
  }

  private static Pattern pattern(Form form) {
    String time = form.hasDate ? "(?:T" + TIME + ")?" : "T?" + TIME;
    return Pattern.compile(
        (form.hasDate ? DATE : "")
            + (form.hasTime ? time : "")
            + (form.hasZone ? zonePattern(form) : ""),
        Pattern.CASE_INSENSITIVE);
  }

  /** After a date alone, an offset could not be told from a month or a day. */
  private static String zonePattern(Form form) {
    return form.hasDate ? "(?:(?<=T.{1,18})|(?![+-]))" + ZONE : ZONE;
  }

  static Parts parse(String text, Form form) {
    Matcher match = Objects.requireNonNull(PATTERNS.get(form)).matcher(text);
    if (!match.matches()) {
      throw Mistakes.value(
          "%s() cannot read %s. Write it like '%s'."
              .formatted(form.function, Mistakes.describe(text), form.example));
    }
    LocalDate date = form.hasDate ? date(match) : null;
    LocalTime time = form.hasTime ? time(match) : null;
    if (!form.hasZone) {
      return new Parts(date, time, null, null);
    }
    ZoneOffset offset =
        match.group("offset") == null
            ? null
            : ZoneOffset.of(match.group("offset").toUpperCase(Locale.ROOT));
    var parts =
        new Parts(
            date, time, match.group("zone") == null ? offset : zone(match.group("zone")), offset);
    if (date != null && offset != null && !parts.zoned().getOffset().equals(offset)) {
      throw Mistakes.value(
          "%s gives an offset that its zone does not have at that time. Leave one of the two out."
              .formatted(Mistakes.describe(text)));
    }
    return parts;
  }

  private static LocalDate date(Matcher match) {
    int year = number(match, "year", 0);
    if (match.group("week") != null) {
      return Days.ofWeek(year, number(match, "week", 1), number(match, "weekDay", 1));
    }
    if (match.group("quarter") != null) {
      return Days.strictly(
          LocalDate.of(year, 1, 1).with(IsoFields.QUARTER_OF_YEAR, number(match, "quarter", 1)),
          IsoFields.DAY_OF_QUARTER,
          number(match, "quarterDay", 1));
    }
    return match.group("ordinal") != null
        ? LocalDate.ofYearDay(year, number(match, "ordinal", 1))
        : LocalDate.of(year, number(match, "month", 1), number(match, "day", 1));
  }

  private static LocalTime time(Matcher match) {
    String fraction = Objects.requireNonNullElse(match.group("fraction"), "");
    return LocalTime.of(
        number(match, "hour", 0),
        number(match, "minute", 0),
        number(match, "second", 0),
        Integer.parseInt(fraction + "0".repeat(NANO_DIGITS - fraction.length())));
  }

  private static int number(Matcher match, String group, int otherwise) {
    String digits = match.group(group);
    return digits == null ? otherwise : Integer.parseInt(digits);
  }
}
