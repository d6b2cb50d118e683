package org.kithdb.internal.loader.importer;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads dates and times in their usual spellings. A time with no offset is in UTC. */
final class Times {
  static final long NONE = Long.MIN_VALUE;
  static final long DAY = 86_400_000;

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
              + " ?(?:Z|UTC|GMT|([-+]\\d\\d(?::?\\d\\d)?)(?:\\[[\\w/+-]+])?)?",
          Pattern.CASE_INSENSITIVE);

  private Times() {}

  /** Milliseconds since 1970, or {@link #NONE}. */
  static long millis(CharSequence text, boolean dayFirst) {
    int length = text.length();
    if (length < SHORTEST || length > LONGEST || !mayEndATime(text.charAt(length - 1))) {
      return NONE;
    }
    if (startsWithIsoDate(text)) {
      return at(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10), text, 10);
    }
    Matcher date = YEAR_LAST.matcher(text);
    if (date.lookingAt()) {
      int day = number(date, dayFirst ? 1 : 3);
      return at(number(date, 4), number(date, dayFirst ? 3 : 1), day, text, date.end());
    }
    if (date.usePattern(YEAR_FIRST).lookingAt()) {
      return at(number(date, 1), number(date, 3), number(date, 4), text, date.end());
    }
    if (date.usePattern(DAY_AND_NAME).lookingAt()) {
      return at(number(date, 3), month(date.group(2)), number(date, 1), text, date.end());
    }
    if (date.usePattern(NAME_AND_DAY).lookingAt()) {
      return at(number(date, 3), month(date.group(1)), number(date, 2), text, date.end());
    }
    return NONE;
  }

  /** As {@link #millis}, in a column known to hold times, where more can be one. Throws if not. */
  static long requireMillis(CharSequence text, boolean dayFirst) {
    long millis = millis(text, dayFirst);
    if (millis != NONE) {
      return millis;
    }
    // A shorter number might as well count seconds, and a longer one microseconds.
    if (Numbers.plain(text) != Numbers.NONE && text.length() >= 12 && text.length() <= 13) {
      return Numbers.plain(text);
    }
    return hasTime(text)
        ? Instant.parse(text).toEpochMilli()
        : Math.multiplyExact(LocalDate.parse(text).toEpochDay(), DAY);
  }

  static boolean hasTime(CharSequence text) {
    for (int i = SHORTEST; i < text.length(); i++) {
      if (text.charAt(i) == ':') {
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

  private static boolean mayEndATime(char c) {
    return isDigit(c) || "ZzMmCT]".indexOf(c) >= 0;
  }

  private static long at(int year, int month, int day, CharSequence text, int timeStart) {
    if (month < 1 || month > 12 || !YearMonth.of(year, month).isValidDay(day)) {
      return NONE;
    }
    long time = timeStart == text.length() ? 0 : timeOfDay(text, timeStart);
    return time == NONE ? NONE : LocalDate.of(year, month, day).toEpochDay() * DAY + time;
  }

  private static long timeOfDay(CharSequence text, int start) {
    Matcher time = TIME.matcher(text).region(start, text.length());
    if (!time.matches()) {
      return NONE;
    }
    int hour = number(time, 1);
    if (time.group(5) != null && hour <= 12) {
      hour = hour % 12 + (time.group(5).equalsIgnoreCase("PM") ? 12 : 0);
    }
    try {
      int second = time.start(3) < 0 ? 0 : number(time, 3);
      int millis = time.start(4) < 0 ? 0 : number(time.group(4) + "00", 0, 3);
      int offset = time.start(6) < 0 ? 0 : ZoneOffset.of(time.group(6)).getTotalSeconds();
      return 1000L * (LocalTime.of(hour, number(time, 2), second).toSecondOfDay() - offset)
          + millis;
    } catch (DateTimeException _) {
      return NONE;
    }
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
