package org.kithdb.internal.snb.data.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-500",
        "1969-12-31T23:59:59.500+0000",
        "1969-12-31T23:59:59.500+00:00",
        "1969-12-31T23:59:59.5Z",
        "1970-01-01T00:59:59.500+0100"
      })
  void everySpellingOfATimeIsTheSameInstant(String text) {
    assertThat(Instant.ofEpochMilli(Dates.millis(text))).isEqualTo("1969-12-31T23:59:59.500Z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-86400000", "1969-12-31"})
  void datesMayBeBefore1970(String text) {
    assertThat(LocalDate.ofEpochDay(Dates.days(text))).isEqualTo("1969-12-31");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2011-02-29", "+10000-01-01", "+999999999-01-01", "864000000000000"})
  void onlyMidnightsOfTheYears0To9999AreDates(String text) {
    assertThatThrownBy(() -> Dates.days(text)).isInstanceOf(DateTimeException.class);
  }
}
