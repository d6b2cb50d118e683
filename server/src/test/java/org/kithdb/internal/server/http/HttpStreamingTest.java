package org.kithdb.internal.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.server.http.Web.assertFails;
import static org.kithdb.internal.server.http.Web.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kithdb.server.Eventually;
import org.kithdb.server.ServerOptions;

@Timeout(60)
class HttpStreamingTest {
  private static final String LARGE =
      "UNWIND range(1, 5000) AS i RETURN i, '" + "x".repeat(100) + "' AS text";
  private static final String ENDLESS =
      "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN b";
  private static final int STREAMS = 7 * Runtime.getRuntime().availableProcessors() + 1;

  private final Web web =
      new Web(
          new ServerOptions()
              .resultBytes(100_000)
              .queryBytes(500_000)
              .transactions(STREAMS)
              .queryTime(Duration.ofDays(1))
              .stallTime(Duration.ofDays(1)));

  @AfterEach
  void nothingIsLeftBehind() {
    try (web) {
      Eventually.holdsNothing(web.served);
    }
  }

  @Test
  void largeResultComesInChunksInTheShapeOfASmallOne() throws Exception {
    // The second time, its key must be free again, and its connection fit for use.
    for (int i = 0; i < 2; i++) {
      HttpResponse<String> large = web.post("/v1/cypher", body(LARGE), "key");
      assertThat(large.headers().firstValue("Transfer-Encoding")).hasValue("chunked");
      JsonNode result = json(large);
      assertThat(result.fieldNames())
          .toIterable()
          .containsExactly("columns", "rows", "changes", "warnings");
      assertThat(result.get("rows").valueStream().map(row -> row.get("i").asInt()).toList())
          .isEqualTo(IntStream.rangeClosed(1, 5000).boxed().toList());
    }
    assertThat(web.cypher("RETURN 1").headers().firstValue("Content-Length")).isPresent();
    assertFails(web.cypher("UNWIND [1, 0] AS i RETURN 1 / i"), 400, "BAD_REQUEST", "zero");
  }

  @Test
  void failureAfterRowsBreaksTheBodyOffAndSaysWhy() throws Exception {
    String failing = LARGE + ", 1 / (5000 - i)";
    assertThatThrownBy(() -> web.cypher(failing)).isInstanceOf(IOException.class);

    // Without chunks, only the JSON can tell.
    assertThat(new ObjectMapper().readTree(bodyOverOldHttp(LARGE)).get("rows").size())
        .isEqualTo(5000);
    String broken = bodyOverOldHttp(failing);
    assertThatThrownBy(() -> new ObjectMapper().readTree(broken)).isInstanceOf(IOException.class);
    assertThat(new ObjectMapper().readTree(broken.lines().toList().getLast()).get("code").asText())
        .isEqualTo("BAD_REQUEST");
  }

  @Test
  void writesResultIsNeverSentInParts() throws Exception {
    String write = "UNWIND range(1, 500) AS i CREATE (:Item {id: i}) RETURN '%s' AS text";
    assertFails(web.cypher(write.formatted("x".repeat(300))), 422, "LIMIT", "100000 bytes");
    assertThat(web.cypher(write.formatted("x".repeat(150))).headers().firstValue("Content-Length"))
        .isPresent();
  }

  @Test
  void stalledReadsHoldUpNobodyAndEndWithTheirConnections() throws Exception {
    List<Socket> stalled = new ArrayList<>();
    try {
      for (int i = 0; i < STREAMS; i++) {
        stalled.add(web.open(request("1.1", "UNWIND range(1, 1000000) AS a " + LARGE)));
        assertThat(Web.firstLine(stalled.getLast())).contains("200");
      }
      assertThat(json(web.cypher("RETURN 1 AS n")).at("/rows/0/n").asInt()).isOne();
      assertThat(web.cypher("CREATE (:Item {id: 1})").statusCode()).isEqualTo(200);
      assertFails(web.cypher(ENDLESS), 503, "OVERLOADED", "results that stream");
    } finally {
      for (Socket socket : stalled) {
        socket.close();
      }
    }
  }

  @Test
  void shortStatementMovesToTheEventLoopAndLeavesItToStream() throws Exception {
    String query =
        "{\"query\": \"CALL thread() YIELD value UNWIND range(1, $n) AS i RETURN value\", \"parameters\": {\"n\": %s}}";
    String thread = "";
    while (!thread.startsWith("kith-loop")) {
      thread = json(web.post("/v1/cypher", query.formatted(1))).at("/rows/0/value").asText();
    }
    JsonNode rows = json(web.post("/v1/cypher", query.formatted(10_000))).get("rows");
    assertThat(rows.size()).isEqualTo(10_000);
    assertThat(rows.findValuesAsText("value")).allMatch(name -> name.startsWith("kith-worker"));
  }

  private String bodyOverOldHttp(String query) throws IOException {
    String response = web.raw(request("1.0", query));
    return response.substring(response.indexOf("\r\n\r\n") + 4);
  }

  private static String request(String version, String query) {
    return "POST /v1/cypher HTTP/%s\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %s\r\n\r\n%s"
        .formatted(version, body(query).length(), body(query));
  }

  private static String body(String query) {
    return "{\"query\": \"" + query + "\"}";
  }
}
