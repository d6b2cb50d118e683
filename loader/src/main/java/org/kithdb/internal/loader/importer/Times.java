package org.kithdb.internal.loader.importer;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in their usual spellings. A time with no zone is in UTC. */
final class Times {
  static final long NONE = Long.MIN_VALUE;
  static final long DAY = 86_400_000;
  static final int STAMP_LENGTH = 12;

  private static final int SHORTEST = "1/1/2000".length();
  private static final int LONGEST = 80;
  private static final String ISO_DATE = "9999-99-99";
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})([-/]|\\.(?=\\d\\d\\.\\d\\d))(\\d\\d?)\\2(\\d\\d?)");
  private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4})");
  private static final Pattern DAY_AND_NAME =
      Pattern.compile("(\\d\\d?)\\.?[ -]([A-Za-z]{3,9})[.,]?[ -](\\d{4})");
  private static final Pattern NAME_AND_DAY =
      Pattern.compile("([A-Za-z]{3,9})\\.? (\\d\\d?),? (\\d{4})");
  private static final Pattern TIME =
      Pattern.compile(
          "(?:T|,? )(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?(?:[ \u202f]?([AP]M))?"
              + " ?(?:(Z|UTC|GMT)|([-+]\\d\\d(?::?\\d\\d)?))?(?:\\[([\\w/+-]+)])?",
          Pattern.CASE_INSENSITIVE);

  /** Twelve digits as yyyyMMddHHmm, yyMMddHHmmss, ddMMyyyyHHmm or MMddyyyyHHmm. */
  private static final Pattern STAMP =
      Pattern.compile(
          "(?:YMD|DMY|MDY)HS|\\d\\dMDHSS"
              .replace("Y", "(?:1[6-9]|2[01])\\d\\d")
              .replace("M", "(?:0[1-9]|1[0-2])")
              .replace("D", "(?:0[1-9]|[12]\\d|3[01])")
              .replace("H", "(?:[01]\\d|2[0-4])")
              .replace("S", "[0-5]\\d"));

  private static final Pattern DAY_NUMBER = Pattern.compile("[1-6]\\d{4}(?:[.,]\\d+)?");

  private Times() {}

  /** Milliseconds since 1970, or {@link #NONE}. */
  static long millis(CharSequence text, boolean dayFirst) {
    LocalDate day = plainDay(text);
    if (day != null) {
      return DAY * day.toEpochDay();
    }
    ZonedDateTime time = parse(text, dayFirst, ZoneOffset.UTC);
    return time == null ? NONE : 1000 * time.toEpochSecond() + time.getNano() / 1_000_000;
  }

  /** The day of a text that is only an ISO date, which is the commonest spelling, or else null. */
  static @Nullable LocalDate plainDay(CharSequence text) {
    return text.length() == ISO_DATE.length() && startsWithIsoDate(text) ? isoDay(text) : null;
  }

  /** The time that a text spells, or null. One that names no zone is in {@code zone}. */
  static @Nullable ZonedDateTime parse(CharSequence written, boolean dayFirst, ZoneId zone) {
    int length = written.length();
    if (length < SHORTEST || length > LONGEST) {
      return null;
    }
    CharSequence text = Numbers.narrow(written);
    if (!mayEndATime(text.charAt(length - 1))) {
      return null;
    }
    if (startsWithIsoDate(text)) {
      return at(isoDay(text), text, ISO_DATE.length(), zone);
    }
    Matcher date = YEAR_LAST.matcher(text);
    LocalDate day;
    if (date.lookingAt()) {
      day = day(number(date, 4), number(date, dayFirst ? 3 : 1), number(date, dayFirst ? 1 : 3));
    } else if (date.usePattern(YEAR_FIRST).lookingAt()) {
      day = day(number(date, 1), number(date, 3), number(date, 4));
    } else if (date.usePattern(DAY_AND_NAME).lookingAt()) {
      day = day(number(date, 3), month(date.group(2)), number(date, 1));
    } else if (date.usePattern(NAME_AND_DAY).lookingAt()) {
      day = day(number(date, 3), month(date.group(1)), number(date, 2));
    } else {
      return null;
    }
    return at(day, text, date.end(), zone);
  }

  /** Whether this may be a date and a time with no marks, such as {@code 202401311000}. */
  static boolean isStamp(CharSequence text) {
    return text.length() == STAMP_LENGTH && STAMP.matcher(text).matches();
  }

  /** Whether this may be a spreadsheet's number for a day between 1927 and 2091. */
  static boolean isDayNumber(CharSequence text) {
    return text.length() >= 5 && DAY_NUMBER.matcher(text).matches();
  }

  static boolean hasTime(CharSequence text) {
    for (int i = SHORTEST; i < text.length(); i++) {
      if (text.charAt(i) == ':' || text.charAt(i) == '\uff1a') {
        return true;
      }
    }
    return false;
  }

  static boolean startsWithIsoDate(CharSequence text) {
    boolean fits = text.length() >= ISO_DATE.length();
    for (int i = 0; fits && i < ISO_DATE.length(); i++) {
      fits = ISO_DATE.charAt(i) == '-' ? text.charAt(i) == '-' : isDigit(text.charAt(i));
    }
    return fits;
  }

  private static @Nullable LocalDate isoDay(CharSequence text) {
    return day(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10));
  }

  private static boolean mayEndATime(char c) {
    return isDigit(c) || "ZzMmCT]".indexOf(c) >= 0;
  }

  private static @Nullable LocalDate day(int year, int month, int day) {
    return month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day)
        ? LocalDate.of(year, month, day)
        : null;
  }

  private static @Nullable ZonedDateTime at(
      @Nullable LocalDate day, CharSequence text, int timeStart, ZoneId zone) {
    if (day == null) {
      return null;
    }
    if (timeStart == text.length()) {
      return day.atStartOfDay(zone);
    }
    Matcher time = TIME.matcher(text).region(timeStart, text.length());
    if (!time.matches()) {
      return null;
    }
    int hour = number(time, 1);
    if (time.group(5) != null && hour <= 12) {
      hour = hour % 12 + (time.group(5).equalsIgnoreCase("PM") ? 12 : 0);
    }
    try {
      int second = time.start(3) < 0 ? 0 : number(time, 3);
      int nanos = time.start(4) < 0 ? 0 : number(time.group(4) + "00000000", 0, 9);
      ZonedDateTime read =
          day.atTime(hour, number(time, 2), second, nanos).atZone(zoneOf(time, zone));
      return time.start(8) < 0 ? read : read.withZoneSameInstant(ZoneId.of(time.group(8)));
    } catch (DateTimeException _) {
      return null;
    }
  }

  private static ZoneId zoneOf(Matcher time, ZoneId usual) {
    if (time.start(6) >= 0) {
      return ZoneOffset.UTC;
    }
    if (time.start(7) >= 0) {
      return ZoneOffset.of(time.group(7));
    }
    return time.start(8) >= 0 ? ZoneId.of(time.group(8)) : usual;
  }

  private static int month(String name) {
    for (Month month : Month.values()) {
      if (month.name().startsWith(name.toUpperCase(Locale.ROOT))) {
        return month.getValue();
      }
    }
    return 0;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static int number(Matcher match, int group) {
    return Integer.parseInt(match.group(group));
  }

  private static int number(CharSequence text, int start, int end) {
    return Integer.parseInt(text, start, end, 10);
  }
}
