package org.kithdb.internal.snb.data.rows;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;

/** Reads dates and times of the years 0 to 9999, as ISO 8601 or as milliseconds since 1970. */
final class Dates {
  private static final long DAY = 86_400_000;
  private static final long FIRST = LocalDate.of(0, 1, 1).toEpochDay() * DAY;
  private static final long LAST = LocalDate.of(10_000, 1, 1).toEpochDay() * DAY - 1;

  /** The usual spelling of a time up to its offset, which is read by position: 9 is any digit. */
  private static final String UTC_TIME = "9999-99-99T99:99:99.999";

  private static final DateTimeFormatter ANY_TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX][XX]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Dates() {}

  static int days(String text) {
    long millis = inRange(isNumber(text) ? Long.parseLong(text) : startOf(LocalDate.parse(text)));
    if (millis % DAY != 0) {
      throw new DateTimeException("Not a midnight");
    }
    return (int) (millis / DAY);
  }

  static long millis(String text) {
    if (isNumber(text)) {
      return Long.parseLong(text);
    }
    if (isUtcTime(text)) {
      LocalDateTime time =
          LocalDateTime.of(
              number(text, 0, 4),
              number(text, 5, 7),
              number(text, 8, 10),
              number(text, 11, 13),
              number(text, 14, 16),
              number(text, 17, 19));
      return 1000 * time.toEpochSecond(ZoneOffset.UTC) + number(text, 20, 23);
    }
    OffsetDateTime time = OffsetDateTime.parse(text, ANY_TIME);
    inRange(startOf(time.toLocalDate()));
    return time.toInstant().toEpochMilli();
  }

  static long inRange(long millis) {
    if (millis < FIRST || millis > LAST) {
      throw new DateTimeException("Not in the years 0 to 9999");
    }
    return millis;
  }

  private static long startOf(LocalDate date) {
    return Math.clamp(date.toEpochDay(), Integer.MIN_VALUE, Integer.MAX_VALUE) * DAY;
  }

  private static boolean isNumber(String text) {
    return text.indexOf('-', 1) < 0;
  }

  private static boolean isUtcTime(String text) {
    int offset = text.length() - UTC_TIME.length();
    boolean fits =
        (offset == 5 && text.endsWith("+0000")) || (offset == 6 && text.endsWith("+00:00"));
    for (int i = 0; fits && i < UTC_TIME.length(); i++) {
      char found = text.charAt(i);
      char wanted = UTC_TIME.charAt(i);
      fits = wanted == '9' ? found >= '0' && found <= '9' : found == wanted;
    }
    return fits;
  }

  private static int number(String text, int start, int end) {
    return Integer.parseInt(text, start, end, 10);
  }
}
