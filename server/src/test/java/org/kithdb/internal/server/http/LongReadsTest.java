package org.kithdb.internal.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.http.Web.json;

import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kithdb.internal.server.bolt.Drivers;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.AuthTokens;

@Timeout(60)
class LongReadsTest {
  private static final int LONG_SLOTS = 4 * Runtime.getRuntime().availableProcessors();
  private static final String SPIN = "CALL spin(1) YIELD value RETURN value";

  @Test
  void shortCallsPassLongReadsAndOneThatWasCancelledStartsAgain() throws Exception {
    try (var clients = Executors.newVirtualThreadPerTaskExecutor();
        var web = new Web(new ServerOptions().queryTime(Duration.ofHours(1)));
        var driver = Drivers.connect(web.served, "bolt", AuthTokens.none());
        var session = driver.session()) {
      List<Future<HttpResponse<String>>> lengthy = new ArrayList<>();
      try {
        for (int i = 0; i < LONG_SLOTS; i++) {
          lengthy.add(clients.submit(() -> web.call("spin", "{\"value\": 1}")));
        }
        web.served.spinning.acquire(LONG_SLOTS);

        assertThat(web.cypher("CREATE (:Item {id: 1})").statusCode()).isEqualTo(200);
        assertThat(session.run("CREATE (:Item {id: 2})").consume().counters().nodesCreated())
            .isOne();
        assertThat(json(web.cypher("RETURN 1 AS n")).at("/rows/0/n").asInt()).isOne();
        assertThat(session.run("RETURN 1").single().get(0).asInt()).isOne();
        assertThat(web.call("count", "{}").body()).contains("\"count\":2");

        lengthy.add(clients.submit(() -> web.cypher(SPIN)));
        web.served.spinning.acquire(2);
        assertThat(lengthy).noneMatch(Future::isDone);
      } finally {
        web.served.stopSpinning.countDown();
      }
      for (Future<HttpResponse<String>> answer : lengthy) {
        assertThat(answer.get().body()).contains("kith-worker");
      }
    }
  }
}
