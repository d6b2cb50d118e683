package org.kithdb.internal.value;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kithdb.query.CalendarDuration;

/**
 * Reads dates, times and durations in ISO 8601's basic and extended forms, whole or cut short.
 * Queries and data files stray from the standard in different ways, so each has a grammar. The
 * grammars name their groups alike, and a text that both accept means the same in both.
 */
public final class IsoText {
  private static final int NANO_DIGITS = 9;
  private static final Pattern DURATION_WITH_UNITS =
      Pattern.compile(
          "(?<sign>[+-])?P(?=.)(?:(?<years>#)Y)?(?:(?<months>#)M)?(?:(?<weeks>#)W)?(?:(?<days>#)D)?(?:T(?=.)(?:(?<hours>#)H)?(?:(?<minutes>#)M)?(?:(?<seconds>#)S)?)?"
              .replace("#", "[+-]?\\d{1,19}(?:[.,]\\d{1,19})?"),
          Pattern.CASE_INSENSITIVE);
  private static final String DURATION_LIKE_A_DATE =
      "(?<sign>[+-])?P(?<years>\\d{4})-?(?<months>\\d{2})-?(?<days>\\d{2})(?:T(?<hours>\\d{2}):?(?<minutes>\\d{2}):?(?<seconds>\\d{2}(?:[.,]\\d{1,9})?))?";
  private static final Map<String, String> ZONE_NAMES =
      ZoneId.getAvailableZoneIds().stream()
          .collect(Collectors.toMap(name -> name.toUpperCase(Locale.ROOT), name -> name));

  /** Cypher's grammar, which also has quarters, fields of one digit, and letters of any case. */
  public static final IsoText IN_QUERIES = inQueries();

  /** The grammar of data files, in which a space may part the date from the time. */
  public static final IsoText IN_FILES = inFiles();

  /** What a text gives. The zone is the one that it names, or else its offset. */
  public record Reading(
      @Nullable LocalDate date,
      LocalTime time,
      @Nullable ZoneId zone,
      @Nullable ZoneOffset offset) {}

  private final Map<ValueKind, Pattern> patterns = new EnumMap<>(ValueKind.class);
  private final List<Pattern> durations;
  private final Function<String, ZoneId> zones;

  private IsoText(Map<ValueKind, String> grammar, int flags, Function<String, ZoneId> zones) {
    grammar.forEach((kind, regex) -> patterns.put(kind, Pattern.compile(regex, flags)));
    durations = List.of(DURATION_WITH_UNITS, Pattern.compile(DURATION_LIKE_A_DATE, flags));
    this.zones = zones;
  }

  private static IsoText inQueries() {
    // A year of more than four digits has a sign, and a dash after it.
    String date =
        "(?<year>[+-]\\d{1,9}(?=[-T]|$)|\\d{4})(?:-?(?<ordinal>\\d{3})|-?W(?<week>\\d{1,2}+)(?:-?(?<weekDay>\\d))?"
            + "|-?Q(?<quarter>\\d)(?:-?(?<quarterDay>\\d{1,2}))?"
            + "|(?:-|(?=\\d{2}))(?<month>\\d{1,2}+)(?:(?:-|(?=\\d{2}))(?<day>\\d{1,2}))?)?";
    String time =
        "(?<hour>\\d{1,2}+)(?:(?::|(?=\\d{2}))(?<minute>\\d{1,2}+)"
            + "(?:(?::|(?=\\d{2}))(?<second>\\d{1,2}+)(?:[.,](?<fraction>\\d{1,9}))?)?)?";
    String zone = "(?<offset>Z|[+-][\\d:]{2,8})?(?:\\[(?<zone>[^\\]]{1,64})])?";
    String local = date + "(?:T" + time + ")?";
    // After a date alone, an offset could not be told from a month or a day.
    String zoned = local + "(?:(?<=T.{1,18})|(?![+-]))" + zone;
    return new IsoText(
        Map.of(
            ValueKind.DATE, date,
            ValueKind.LOCAL_TIME, "T?" + time,
            ValueKind.TIME, "T?" + time + zone,
            ValueKind.LOCAL_DATETIME, local,
            ValueKind.ZONED_DATETIME, zoned),
        Pattern.CASE_INSENSITIVE,
        IsoText::zone);
  }

  private static IsoText inFiles() {
    String date =
        "(?<year>\\d{4}|[-+]\\d{4,9}(?=[-T \\[]|$))(?:-?(?:W(?<week>\\d\\d)-?(?<weekDay>\\d)?"
            + "|(?<ordinal>\\d{3})|(?<month>\\d\\d)-?(?<day>\\d\\d)?))?";
    String time =
        "T?(?<hour>\\d\\d|\\d(?=:)):?(?<minute>\\d\\d)?:?(?<second>\\d\\d)?"
            + "(?:(?<=\\d\\d:?\\d\\d:?\\d\\d)[.,](?<fraction>\\d{1,9}))?";
    String offset = "(?<offset>[-+Z][^\\[]*)?";
    return new IsoText(
        Map.of(
            ValueKind.DATE, date,
            ValueKind.LOCAL_TIME, time,
            ValueKind.TIME, time + offset,
            ValueKind.LOCAL_DATETIME, date + "(?:[T ]" + time + ")?",
            ValueKind.ZONED_DATETIME, date + "(?:[T ]" + time + offset + ")?(?:\\[(?<zone>.+)])?"),
        0,
        ZoneId::of);
  }

  /** An offset, or a zone's name in any case of letters and with spaces for underscores. */
  public static ZoneId zone(String text) {
    String name = text.replace(' ', '_').toUpperCase(Locale.ROOT);
    return ZoneId.of(ZONE_NAMES.getOrDefault(name, name.contains("/") ? text : name));
  }

  /**
   * Reads a point in time, if the text has the form of that kind. No time of day means midnight.
   *
   * @throws java.time.DateTimeException if there is no such day, time or zone
   */
  public Optional<Reading> point(String text, ValueKind kind) {
    Matcher match = requireNonNull(patterns.get(kind)).matcher(text);
    if (!match.matches()) {
      return Optional.empty();
    }
    LocalDate date = group(match, "year") == null ? null : date(match);
    LocalTime time = time(match);
    String shift = group(match, "offset");
    ZoneOffset offset = shift == null ? null : ZoneOffset.of(shift.toUpperCase(Locale.ROOT));
    String zone = group(match, "zone");
    return Optional.of(new Reading(date, time, zone == null ? offset : zones.apply(zone), offset));
  }

  /**
   * Reads a duration, if the text has the form of one.
   *
   * @throws ArithmeticException if it is out of range
   */
  public Optional<CalendarDuration> duration(String text) {
    return durations.stream()
        .map(pattern -> pattern.matcher(text))
        .filter(Matcher::matches)
        .findFirst()
        .map(match -> DurationMath.sum(amounts(match)));
  }

  private static Map<String, BigDecimal> amounts(Matcher match) {
    Map<String, BigDecimal> amounts = new HashMap<>();
    for (String unit : match.namedGroups().keySet()) {
      if (!unit.equals("sign") && match.group(unit) != null) {
        var amount = new BigDecimal(match.group(unit).replace(',', '.'));
        amounts.put(unit, "-".equals(match.group("sign")) ? amount.negate() : amount);
      }
    }
    return amounts;
  }

  private static LocalDate date(Matcher match) {
    int year = number(match, "year", 0);
    if (group(match, "week") != null) {
      return Days.ofWeek(year, number(match, "week", 1), number(match, "weekDay", 1));
    }
    if (group(match, "quarter") != null) {
      return Days.strictly(
          LocalDate.of(year, 1, 1).with(IsoFields.QUARTER_OF_YEAR, number(match, "quarter", 1)),
          IsoFields.DAY_OF_QUARTER,
          number(match, "quarterDay", 1));
    }
    return group(match, "ordinal") != null
        ? LocalDate.ofYearDay(year, number(match, "ordinal", 1))
        : LocalDate.of(year, number(match, "month", 1), number(match, "day", 1));
  }

  private static LocalTime time(Matcher match) {
    String fraction = Objects.requireNonNullElse(group(match, "fraction"), "");
    return LocalTime.of(
        number(match, "hour", 0),
        number(match, "minute", 0),
        number(match, "second", 0),
        Integer.parseInt(fraction + "0".repeat(NANO_DIGITS - fraction.length())));
  }

  private static int number(Matcher match, String group, int otherwise) {
    String digits = group(match, group);
    return digits == null ? otherwise : Integer.parseInt(digits);
  }

  /** Null also where the pattern has no such group. */
  private static @Nullable String group(Matcher match, String name) {
    Integer number = match.namedGroups().get(name);
    return number == null ? null : match.group(number);
  }
}
