package org.kithdb.internal.bench.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Options;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.loader.Progress;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

class RemoteCommandsTest {
  @TempDir static Path data;

  @BeforeAll
  static void generate() {
    kith("generate", data, "--scale", 0.005).succeeded();
  }

  @Test
  void theMixRunsOnAServerOnlyOnce() {
    try (var scratch =
            ScratchDatabase.load(DataSet.locate(data), Options.defaults(), Progress.NONE);
        var server = Server.start(scratch.database(), new ServerOptions().port(0))) {
      String url = server.url();
      assertThat(
              kith("bench", "interactive", data, "--url", url, "--durability", "unsynced")
                  .failedWith(2))
          .contains("--durability is for a scratch database");
      assertThat(kith("bench", "interactive", data, "--url", url, "--cypher").failedWith(2))
          .contains("--cypher is for a scratch database");
      Object[] run = {"bench", "interactive", data, "--url", url, "--warmup", 0, "--seconds", 2};
      assertThat(kith(run).succeeded())
          .contains("changes the server's database", "IC13", "IS7", "INS6");
      assertThat(kith(run).failedWith(1)).contains("already updated", "kith load");
    }
  }

  @Test
  void benchServerComparesWithAnEchoAndWithThisProcess(@TempDir Path folder) throws IOException {
    Path json = folder.resolve("server.json");
    assertThat(
            kith("bench", "server", data, "--warmup", 0, "--seconds", 0.5, "--json", json)
                .succeeded())
        .contains("bare echo", "over loopback");
    JsonNode result = new ObjectMapper().readTree(json.toFile());
    assertThat(result.at("/round_trips/distinct_reads").asInt()).isGreaterThan(10);
    assertThat(result.at("/round_trips/ratio").asDouble()).isPositive();
    assertThat(result.at("/loopback/operations").asLong()).isPositive();
  }
}
