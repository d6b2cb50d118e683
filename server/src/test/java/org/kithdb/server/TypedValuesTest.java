package org.kithdb.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.procedure.Procedure;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

@Timeout(60)
class TypedValuesTest {
  @SuppressWarnings("ArrayRecordComponent")
  public record Typed(
      byte[] bytes,
      float[] vector,
      Point point,
      UUID id,
      OffsetDateTime at,
      CalendarDuration span,
      Duration time,
      Period period) {}

  private static final Typed TYPED =
      new Typed(
          new byte[] {1, 2, 3},
          new float[] {0.1f, -2},
          Point.wgs84(10.75, 59.91, 7),
          new UUID(1, 2),
          OffsetDateTime.parse("2024-01-31T23:30:00.000000001-05:00"),
          new CalendarDuration(1, -2, 3, 4),
          Duration.ofMillis(-90_000_500),
          Period.of(1, 2, 3));

  private static final Map<String, Object> AS_TEXT =
      Map.of(
          "bytes", "AQID",
          "vector", "0.1,-2",
          "point", "{latitude: 59.91, longitude: 10.75, height: 7}",
          "id", "00000000-0000-0001-0000-000000000002",
          "at", "2024-01-31T23:30:00.000000001-05:00",
          "span", "P1M-2DT3.000000004S",
          "time", "PT-25H-0.5S",
          "period", "P1Y2M3D");

  @Test
  void theyCrossRpcAsThemselves() {
    var echo =
        new Procedure.Read<>(
            "typed", "Echoes.", Typed.class, Typed.class, _ -> (_, it) -> List.of(it));
    try (var served = new Served(new ServerOptions().procedure(echo));
        var client = served.connect()) {
      assertThat(client.call("typed", TYPED, Typed.class).getFirst())
          .usingRecursiveComparison()
          .isEqualTo(TYPED);
      for (Object value : List.of(TYPED.bytes, TYPED.vector, TYPED.point, TYPED.span)) {
        assertThat(client.call("echo", Map.of("value", value)).maps().getFirst().get("value"))
            .isEqualTo(value);
      }
    }
  }

  @Test
  void eachCanBeGivenAsText() {
    assertThat(RecordShape.of(Typed.class).bind(AS_TEXT))
        .usingRecursiveComparison()
        .isEqualTo(TYPED);
  }

  @Test
  void noneIsTruncated() {
    Map.of(
            "bytes",
            List.of(128L),
            "vector",
            "1e39",
            "id",
            "1-2-3-4-5",
            "time",
            "P1M",
            "period",
            "PT1S")
        .forEach(
            (name, value) -> {
              Map<String, Object> given = new HashMap<>(AS_TEXT);
              given.put(name, value);
              assertThatThrownBy(() -> RecordShape.of(Typed.class).bind(given))
                  .isInstanceOf(BindingException.class)
                  .hasMessageStartingWith(name + " must be");
            });
  }
}
