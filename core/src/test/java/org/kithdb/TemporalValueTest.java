package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.error.ConstraintException;
import org.kithdb.query.CalendarDuration;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

class TemporalValueTest {
  private static final ZonedDateTime TWICE =
      ZonedDateTime.parse("2017-10-29T02:30+02:00[Europe/Stockholm]");
  private static final List<Object> TIMES =
      List.of(
          LocalTime.MAX,
          OffsetTime.parse("00:00:00.000000001-02:05:07"),
          LocalDateTime.MIN,
          LocalDateTime.MAX,
          TWICE,
          TWICE.withLaterOffsetAtOverlap(),
          ZonedDateTime.parse("1969-12-31T23:59:59.999999999Z"),
          LocalDateTime.MAX.withNano(0).atZone(ZoneOffset.UTC),
          CalendarDuration.ZERO,
          CalendarDuration.of(-13, 2, 0, -1),
          new CalendarDuration(Long.MIN_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, 999_999_999));

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyKindOfTimeSurvivesReopeningAndIsFoundAgain(boolean indexed, @TempDir Path folder) {
    try (Database db = Database.open(folder)) {
      db.declare(Nodes.of("N").property("v", Type.ANY).property("all", Type.LIST));
      if (indexed) {
        db.declare(new Index("N", "v"));
      }
      db.update(tx -> TIMES.forEach(time -> tx.createNode("N", Map.of("v", time, "all", TIMES))));
    }
    try (Database db = Database.open(folder);
        var tx = db.beginRead()) {
      for (Object time : TIMES) {
        assertThat(tx.findNodes("N", "v", time))
            .map(Node::properties)
            .containsExactly(Map.of("v", time, "all", TIMES));
      }
      assertThat(tx.findNodesBetween("N", "v", TWICE.toInstant(), TWICE.plusHours(1)))
          .map(node -> node.get("v"))
          .containsExactly(TWICE, TWICE.withLaterOffsetAtOverlap());
    }
  }

  @Test
  void typedColumnGivesATimeBackAsItWasWritten() {
    ZonedDateTime plain = ZonedDateTime.parse("2020-01-31T10:00:00.123Z");
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("N").property("at", Type.DATETIME));
      Map<String, Object> stored =
          db.write(tx -> tx.createNode("N", Map.of("at", plain, "any", plain)).properties());
      assertThat(stored).isEqualTo(Map.of("at", plain.toInstant(), "any", plain.toInstant()));
      for (ZonedDateTime richer : List.of(TWICE, plain.plusNanos(1))) {
        Object read = db.write(tx -> tx.createNode("N", Map.of("at", richer)).get("at"));
        assertThat(read).hasToString(richer.toString());
      }
    }
  }

  @Test
  void timesAreTwinsOnlyInOneZone() {
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("N").property("v", Type.ANY), new Unique("N", "v"));
      db.update(
          tx ->
              List.of(TWICE, TWICE.plusNanos(1), TWICE.toInstant())
                  .forEach(time -> tx.createNode("N", Map.of("v", time))));
      assertThatThrownBy(() -> db.update(tx -> tx.createNode("N", Map.of("v", TWICE))))
          .isInstanceOf(ConstraintException.class);
    }
  }

  @Test
  void durationIsReadBackFromItsText() {
    assertThat(CalendarDuration.of(-13, 2, 0, -1)).hasToString("P-1Y-1M2DT-0.000000001S");
    for (Object time : TIMES) {
      if (time instanceof CalendarDuration duration) {
        assertThat(CalendarDuration.parse(duration.toString())).isEqualTo(duration);
      }
    }
    for (String text :
        List.of("P", "PT", "P1H", "P9223372036854775807Y", "P99999999999999999999D")) {
      assertThatThrownBy(() -> CalendarDuration.parse(text)).isInstanceOf(DateTimeException.class);
    }
  }
}
