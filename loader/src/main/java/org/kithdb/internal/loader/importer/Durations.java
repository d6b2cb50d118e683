package org.kithdb.internal.loader.importer;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.query.CalendarDuration;

/** Reads ISO 8601 durations. As in Cypher, a fraction of a month or a day carries downwards. */
final class Durations {
  private static final BigDecimal AVERAGE_MONTH_IN_DAYS = new BigDecimal("30.436875");

  /** Both have the groups sign, years, months, weeks, days, hours, minutes and seconds. */
  private static final List<Pattern> FORMS =
      List.of(
          Pattern.compile(
              "([-+]?)P(?!$)<Y><M><W><D>(?:T(?!$)<H><M><S>)?"
                  .replace("<", "(?:([-+]?\\d{1,19}(?:[.,]\\d{1,19})?)")
                  .replace(">", ")?"),
              Pattern.CASE_INSENSITIVE),
          Pattern.compile(
              "([-+]?)P(\\d{4})-?(\\d\\d)-?()(\\d\\d)(?:T(\\d\\d):?(\\d\\d):?(\\d\\d(?:[.,]\\d{1,9})?))?"));

  private Durations() {}

  static CalendarDuration parse(String text) {
    Matcher parts =
        FORMS.stream()
            .map(form -> form.matcher(text))
            .filter(Matcher::matches)
            .findFirst()
            .orElseThrow(() -> new DateTimeException("Not an ISO 8601 duration"));
    BigDecimal months = amount(parts, 2, 12).add(amount(parts, 3, 1));
    BigDecimal days =
        amount(parts, 4, 7)
            .add(amount(parts, 5, 1))
            .add(months.remainder(BigDecimal.ONE).multiply(AVERAGE_MONTH_IN_DAYS));
    BigDecimal seconds =
        amount(parts, 6, 3600)
            .add(amount(parts, 7, 60))
            .add(amount(parts, 8, 1))
            .add(days.remainder(BigDecimal.ONE).multiply(BigDecimal.valueOf(86_400)));
    return CalendarDuration.of(
        whole(months),
        whole(days),
        whole(seconds),
        whole(seconds.remainder(BigDecimal.ONE).movePointRight(9)));
  }

  private static BigDecimal amount(Matcher parts, int group, int factor) {
    String digits = parts.group(group);
    return digits == null || digits.isEmpty()
        ? BigDecimal.ZERO
        : new BigDecimal(digits.replace(',', '.'))
            .multiply(BigDecimal.valueOf(parts.group(1).equals("-") ? -factor : factor));
  }

  private static long whole(BigDecimal amount) {
    return amount.toBigInteger().longValueExact();
  }
}
