package org.kithdb.internal.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.http.Web.assertFails;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Role;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;

@Timeout(60)
class IdempotencyTest {
  private static final String CYPHER = "/v1/cypher";
  private static final String PAY = query("CREATE (:Payment) RETURN rand() AS receipt");
  private static final String PAY_SLOWLY =
      query("CREATE (:Payment) WITH 1 AS one CALL spin(1) YIELD value RETURN one");
  private static final String COUNT = query("MATCH (p:Payment) RETURN count(p) AS n");

  @AutoClose private final Web web = new Web(new ServerOptions());

  @Test
  void writeThatIsSentAgainRunsOnceAndGetsItsFirstAnswer() throws Exception {
    HttpResponse<String> first = web.post(CYPHER, PAY, "a");
    HttpResponse<String> second = web.post(CYPHER, PAY, "a");
    assertThat(second.body()).contains("receipt").isEqualTo(first.body());
    assertThat(first.headers().firstValue("Idempotent-Replayed")).isEmpty();
    assertThat(second.headers().firstValue("Idempotent-Replayed")).hasValue("true");
    assertThat(payments(web)).isOne();

    web.post(CYPHER, PAY, "b");
    web.post(CYPHER, PAY);
    assertThat(payments(web)).isEqualTo(3);
  }

  @Test
  void keyIsBoundToItsPathAndBody() throws Exception {
    String item = "{\"id\":1,\"text\":\"" + "x".repeat(100_000) + "\"}";
    for (int i = 0; i < 2; i++) {
      assertThat(web.post("/v1/procedures/add", item, "a").statusCode()).isEqualTo(200);
    }
    assertFails(web.post("/v1/procedures/add", "{\"id\":2}", "a"), 422, "BAD_REQUEST", "another");
    assertFails(web.post("/v1/procedures/echo", item, "a"), 422, "BAD_REQUEST", "another");
    assertThat(web.call("count", "").body()).contains("\"count\":1");
    assertFails(web.post(CYPHER, PAY, "k".repeat(256)), 400, "BAD_REQUEST", "1 to 255");
  }

  @Test
  void readsAndFailuresLeaveTheirKeyFree() throws Exception {
    assertThat(web.post(CYPHER, COUNT, "a").body()).contains("\"n\":0");
    assertThat(web.post(CYPHER, query("CREATE ({x: 1 / 0})"), "a").statusCode()).isEqualTo(400);
    assertThat(web.post(CYPHER, PAY, "a").statusCode()).isEqualTo(200);
  }

  @Test
  void repeatOfARunningWriteWaitsForItsAnswer() throws Exception {
    try (Socket first = web.open(raw(PAY_SLOWLY))) {
      web.served.spinning.acquire();
      try (Socket repeat = web.open(raw(PAY_SLOWLY))) {
        assertFails(web.post(CYPHER, PAY, "a"), 422, "BAD_REQUEST", "another");
        web.served.stopSpinning.countDown();
        assertThat(Web.firstLine(first)).contains("200");
        assertThat(Web.firstLine(repeat)).contains("200");
      }
    }
    assertThat(payments(web)).isOne();
  }

  @Test
  void repeatTakesThePlaceOfAWriteThatItsCutConnectionCancelled() throws Exception {
    Socket first = web.open(raw(PAY_SLOWLY));
    web.served.spinning.acquire();
    try (Socket repeat = web.open(raw(PAY_SLOWLY))) {
      first.close();
      web.served.spinning.acquire();
      web.served.stopSpinning.countDown();
      assertThat(Web.firstLine(repeat)).contains("200");
    }
    assertThat(payments(web)).isOne();
  }

  @Test
  void writeWhoseAnswerIsTooLargeToKeepStillRunsOnce() throws Exception {
    String large = query("CREATE (:Payment) RETURN range(1, 200000) AS numbers");
    assertThat(web.post(CYPHER, large, "a").statusCode()).isEqualTo(200);
    assertFails(web.post(CYPHER, large, "a"), 410, "OUTCOME_UNKNOWN", "and succeeded");
    assertThat(payments(web)).isOne();
  }

  @Test
  void eachUserHasItsOwnKeysWhichServeBackupsToo(@TempDir Path folder) throws Exception {
    Database database = Database.open(folder.resolve("db"));
    UsersFile users = UsersFile.of(folder.resolve("db"));
    users.add("ada", Role.ADMIN, "one");
    users.add("bo", Role.WRITER, "two");
    try (var guarded = new Web(new Served(database, new ServerOptions().backups(folder)))) {
      String bos = guarded.as("bo", "two").post(CYPHER, PAY, "a").body();
      assertThat(guarded.as("ada", "one").post(CYPHER, PAY, "a").body()).isNotEqualTo(bos);
      assertThat(payments(guarded)).isEqualTo(2);
      for (int i = 0; i < 2; i++) {
        assertThat(guarded.post("/v1/backups", "{\"name\":\"b\"}", "b").statusCode())
            .isEqualTo(200);
      }
    }
  }

  @Test
  void everyPostButTheLoginDescribesTheHeader() throws Exception {
    var paths = (ObjectNode) Web.json(web.get("/openapi.json")).get("paths");
    paths.remove(SessionRoute.PATH);
    assertThat(paths.findValues("post"))
        .isNotEmpty()
        .allSatisfy(
            post ->
                assertThat(post.at("/parameters/0/name").asText()).isEqualTo("Idempotency-Key"));
  }

  private static int payments(Web on) throws Exception {
    return Web.json(on.post(CYPHER, COUNT)).at("/rows/0/n").asInt();
  }

  private static String query(String text) {
    return "{\"query\": \"" + text + "\"}";
  }

  private static String raw(String body) {
    return "POST /v1/cypher HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        + "Idempotency-Key: a\r\nContent-Length: %s\r\n\r\n%s".formatted(body.length(), body);
  }
}
