package org.kithdb.internal.server.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.bolt.RawBolt.HELLO;
import static org.kithdb.internal.server.bolt.RawBolt.INVALID;
import static org.kithdb.internal.server.bolt.RawBolt.OK;
import static org.kithdb.internal.server.bolt.RawBolt.PULL;
import static org.kithdb.internal.server.bolt.RawBolt.run;

import io.netty.buffer.ByteBufUtil;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;

/** What differs in Bolt 4, byte for byte. */
@Timeout(60)
class Bolt4Test {
  /** 02:15 on the clock is 8,100 seconds, and 01:15 in UTC 4,500. */
  private static final String TIMES =
      "RETURN datetime('1970-01-01T02:15+01:00'), datetime('1970-01-01T02:15[Europe/Oslo]')";

  private static final Structure PATCHED_HELLO =
      Structure.of(Request.HELLO, Map.of("patch_bolt", List.of("other", "utc")));

  @AutoClose private final Served served = new Served(new ServerOptions());

  @Test
  void nodesAndEdgesHaveNoElementIds() throws IOException {
    try (var client = greeted(0x0404)) {
      client.send(run("CREATE p = (a:A)-[e:T]->(a) RETURN a, e, p"), PULL).expect(OK);
      String id = "(?:[0-7].|c8..|c9.{4}|ca.{8}|cb.{16})";
      assertThat(ByteBufUtil.hexDump(client.readBytes()))
          .matches(
              "b17193b34e#918141a0b552###8154a0b3509[12](b34e#918141a0)+91b372#8154a09201.."
                  .replace("#", id));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0x0404, false, b346c91fa400c90e10b366c91fa400",
    "0x0404, true, b349c9119400c90e10b369c9119400",
    "0x0304, true, b349c9119400c90e10b369c9119400",
    "0x0204, true, b346c91fa400c90e10b366c91fa400"
  })
  void timesAreInUtcOnlyByThePatch(int version, boolean asks, String packed) throws IOException {
    try (var client = new RawBolt(served)) {
      client.offer(version);
      Map<String, Object> welcome = client.send(asks ? PATCHED_HELLO : HELLO).read().map(0);
      assertThat(welcome.get("patch_bolt"))
          .isEqualTo(packed.startsWith("b349") ? List.of("utc") : null);
      client.send(run(TIMES), PULL).expect(OK);
      assertThat(ByteBufUtil.hexDump(client.readBytes())).startsWith("b17192" + packed);
    }
  }

  @Test
  void legacyTimeIsReadOnItsOwnClock() throws IOException {
    List<Structure> legacy =
        List.of(Structure.of('F', 8100L, 0L, 3600L), Structure.of('f', 8100L, 0L, "Europe/Oslo"));
    try (var client = greeted(0x0404)) {
      client.send(epochSeconds(legacy), PULL).expect(OK);
      assertThat(client.read().list(0, Long.class)).containsExactly(4500L, 4500L);
      client
          .send(epochSeconds(List.of(Structure.of('I', 0L, 0L, 0L), legacy.getFirst())))
          .expect(OK, INVALID);
    }
    try (var client = RawBolt.loggedIn(served)) {
      client.send(epochSeconds(legacy)).expect(INVALID);
    }
  }

  @Test
  void routeHasTheFormOfItsVersion() throws IOException {
    Structure byName = Structure.of(Request.ROUTE, Map.of("address", "db:1"), List.of(), "kith");
    Structure byMap = Structure.of(Request.ROUTE, Map.of(), List.of(), Map.of("db", "kith"));
    try (var without = greeted(0x0204);
        var first = greeted(0x0304);
        var last = greeted(0x0404)) {
      without.send(byName).expect(INVALID);
      assertThat(first.send(byName).read().toString()).contains("db=kith", "addresses=[db:1]");
      first
          .send(new Structure(Request.ROUTE, Arrays.asList(Map.of(), List.of(), null)), byMap)
          .expect(OK, INVALID);
      last.send(byMap, byName).expect(OK, INVALID);
    }
  }

  private static Structure epochSeconds(List<Structure> times) {
    return Structure.of(
        Request.RUN, "RETURN $t[0].epochSeconds, $t[1].epochSeconds", Map.of("t", times), Map.of());
  }

  private RawBolt greeted(int version) throws IOException {
    var client = new RawBolt(served);
    assertThat(client.offer(version)).isEqualTo(version);
    return client.send(HELLO).expect(OK);
  }
}
