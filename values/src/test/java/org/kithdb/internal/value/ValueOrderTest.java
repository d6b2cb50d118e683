package org.kithdb.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValueOrderTest {
  @Test
  void textIsOrderedByCodePoint() {
    assertAscending(List.of("", "a", "ab", "ｚ", "𝄞"));
  }

  @Test
  void zonesOrderOneInstantButShareItsStoredKey() {
    List<Object> times =
        List.of(
            ZonedDateTime.parse("2019-12-31T23:00-01:00"),
            Instant.parse("2020-01-01T00:00:00Z"),
            ZonedDateTime.parse("2020-01-01T00:00Z[Europe/London]"),
            ZonedDateTime.parse("2020-01-01T01:00+01:00"));
    assertAscending(times);
    assertThat(ValueOrder.equal(times.get(1), ZonedDateTime.parse("2020-01-01T00:00Z"))).isTrue();
    assertAscending(List.of(OffsetTime.parse("00:00Z"), OffsetTime.parse("01:00+01:00")));
  }

  private static void assertAscending(List<Object> values) {
    for (int i = 0; i < values.size(); i++) {
      for (int j = 0; j < values.size(); j++) {
        assertThat(Integer.signum(ValueOrder.compare(values.get(i), values.get(j))))
            .isEqualTo(Integer.signum(i - j));
        assertThat(ValueOrder.equal(values.get(i), values.get(j))).isEqualTo(i == j);
      }
    }
  }
}
