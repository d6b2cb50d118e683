package org.kithdb.internal.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.server.http.Web.assertFails;
import static org.kithdb.internal.server.http.Web.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.client.KithClient;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.internal.server.bolt.Drivers;
import org.kithdb.server.Eventually;
import org.kithdb.server.Role;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.QueryConfig;
import org.neo4j.driver.exceptions.Neo4jException;

/** SHOW TRANSACTIONS and TERMINATE TRANSACTIONS, of and over every protocol. */
class TerminateTest {
  private static final String SPIN = "CALL spin($secret) YIELD value RETURN value";
  private static final String SPINNING_WRITE = "CREATE (:Item {id: 1}) WITH 1 AS one " + SPIN;
  private static final String TERMINATED = "Neo.ClientError.Transaction.Terminated";
  private static final Map<String, Object> SECRET = Map.of("secret", "hunter2");

  private final ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor();

  @AfterEach
  void stopClients() {
    clients.close();
  }

  @Test
  void longWriteAndTheOneBehindItAreListedAndEndWithNoChange() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      Future<HttpResponse<String>> running =
          clients.submit(() -> cypher(web, SPINNING_WRITE, SECRET));
      web.served.spinning.acquire();
      Future<HttpResponse<String>> waiting =
          clients.submit(() -> web.cypher("CREATE (:Item {id: 2})"));
      JsonNode blocked = awaitListed(web, "CREATE (:Item {id: 2})");
      JsonNode first = awaitListed(web, SPINNING_WRITE);

      assertThat(blocked.get("status").asText()).isEqualTo("Blocked");
      assertThat(first.get("status").asText()).isEqualTo("Running");
      assertThat(first.get("connectionId").asText()).startsWith("http-");
      assertThat(first.get("clientAddress").asText()).startsWith("127.0.0.1:");
      assertThat(first).noneMatch(JsonNode::isNull);
      assertThat(web.cypher("SHOW TRANSACTIONS YIELD *").body()).doesNotContain("hunter2");
      JsonNode brief =
          rows(
              web.cypher(
                  "SHOW TRANSACTION '%s' YIELD elapsedTime RETURN elapsedTime.seconds AS seconds"
                      .formatted(id(first))));
      assertThat(brief).singleElement().matches(row -> row.get("seconds").isIntegralNumber());

      assertThat(terminate(web, id(blocked))).containsExactly("Transaction terminated.");
      assertFails(waiting.get(), 422, "FAILED", "was terminated");
      assertThat(terminate(web, List.of(id(first), id(blocked), "x")))
          .containsExactly(
              "Transaction terminated.", "Transaction not found.", "Transaction not found.");
      assertFails(running.get(), 422, "FAILED", "Nothing was changed");
      assertThat(web.call("count", "{}").body()).contains("\"count\":0");
      assertThat(rows(web.cypher("SHOW TRANSACTIONS")).findValuesAsText("currentQuery"))
          .containsExactly("SHOW TRANSACTIONS");
    }
  }

  @Test
  void callsEndWhileEveryLongSlotIsTakenEvenIfTheyWaitForOne() throws Exception {
    int calls = 5 * Runtime.getRuntime().availableProcessors() + 2;
    try (var web = new Web(new ServerOptions());
        KithClient client = web.served.connect()) {
      var results =
          Stream.generate(() -> client.callAsync("spin", Map.of("value", 1))).limit(calls).toList();
      web.served.spinning.acquire(calls);
      JsonNode waiting = awaitRow(web, "SHOW TRANSACTIONS WHERE status = 'Blocked'", Map.of());
      assertThat(waiting.get("currentQuery").asText()).isEqualTo("CALL spin");
      terminate(web, id(waiting));
      Eventually.holds("it has ended", () -> results.stream().anyMatch(CompletableFuture::isDone));

      terminate(
          web,
          rows(web.cypher("SHOW TRANSACTIONS YIELD * WHERE protocol = 'rpc'"))
              .findValuesAsText("transactionId"));
      assertThat(results)
          .allSatisfy(
              result -> assertThatThrownBy(result::join).hasMessageContaining("was terminated"));
      Eventually.holdsNothing(web.served);
    }
  }

  @Test
  void driverDoesNotRetryATerminatedTransaction() throws Exception {
    try (var web = new Web(new ServerOptions());
        Driver driver = Drivers.connect(web.served, "bolt", AuthTokens.none())) {
      Future<?> write =
          clients.submit(
              () -> driver.executableQuery(SPINNING_WRITE).withParameters(SECRET).execute());
      web.served.spinning.acquire();
      var shown =
          driver
              .executableQuery("SHOW TRANSACTIONS WHERE currentQuery STARTS WITH 'CREATE'")
              .execute()
              .records();
      assertThat(shown).hasSize(1);
      assertThat(shown.getFirst().get("elapsedTime").asIsoDuration().months()).isZero();
      driver
          .executableQuery("TERMINATE TRANSACTION " + shown.getFirst().get("transactionId"))
          .withConfig(QueryConfig.builder().withDatabase("system").build())
          .execute();
      assertThatThrownBy(write::get)
          .cause()
          .isInstanceOfSatisfying(
              Neo4jException.class, e -> assertThat(e.code()).isEqualTo(TERMINATED));
      assertThat(web.served.spinning.availablePermits()).isZero();
      assertThat(web.call("count", "{}").body()).contains("\"count\":0");
    }
  }

  @Test
  void idleTransactionIsRolledBackAtOnce() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      String api = "/db/neo4j/query/v2";
      String open =
          json(web.post(api + "/tx", "{\"statement\": \"CREATE (:Item {id: 1})\"}"))
              .at("/transaction/id")
              .asText();
      String id = id(awaitListed(web, ""));
      assertThat(
              web.post(
                      api,
                      "{\"statement\": \"TERMINATE TRANSACTIONS 'x', '%s' YIELD message\"}"
                          .formatted(id))
                  .body())
          .contains("[[\"Transaction not found.\"],[\"Transaction terminated.\"]]");
      Eventually.holdsNothing(web.served);
      assertThat(web.post(api + "/tx/" + open + "/commit", "").body()).contains(TERMINATED);
      assertThat(web.call("count", "{}").body()).contains("\"count\":0");
    }
  }

  @Test
  void terminatedBatchesSayThatEarlierOnesStay() throws Exception {
    String batches =
        "UNWIND [null, 1] AS secret CALL (secret) { CREATE (:Item {id: coalesce(secret, 0)}) WITH secret CALL spin(secret) YIELD value RETURN count(*) AS n } IN TRANSACTIONS OF 1 ROW RETURN n";
    try (var web = new Web(new ServerOptions())) {
      Future<HttpResponse<String>> running = clients.submit(() -> web.cypher(batches));
      web.served.spinning.acquire();
      terminate(web, id(awaitListed(web, batches)));
      assertThat(running.get().body())
          .contains("was terminated", "Earlier batches were committed")
          .doesNotContain("Nothing");
      assertThat(web.call("count", "{}").body()).contains("\"count\":1");
    }
  }

  @Test
  void onlyAnAdminSeesAndEndsTheTransactionsOfOthers(@TempDir Path folder) throws Exception {
    UsersFile users = UsersFile.of(folder);
    users.add("ada", Role.ADMIN, "secret");
    users.add("rita", Role.READER, "secret");
    try (var web = new Web(new ServerOptions().users(users.path()))) {
      for (String user : List.of("ada", "rita")) {
        web.as(user, "secret").post("/db/neo4j/query/v2/tx", "");
      }
      String idle = "SHOW TRANSACTIONS WHERE currentQuery = ''";
      assertThat(rows(web.cypher(idle)).findValuesAsText("username")).containsExactly("rita");
      JsonNode all = rows(web.as("ada", "secret").cypher(idle));
      assertThat(all.findValuesAsText("username")).containsExactly("ada", "rita");
      assertThat(terminate(web.as("rita", "secret"), all.findValuesAsText("transactionId")))
          .containsExactly("Transaction not found.", "Transaction terminated.");
    }
  }

  @Test
  void mistakesAreExplained() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      assertFails(
          cypher(web, "TERMINATE TRANSACTIONS $id", Map.of("id", 7)),
          400,
          "BAD_REQUEST",
          "is a string");
      assertThat(web.cypher("TERMINATE TRANSACTIONS").statusCode()).isEqualTo(400);
      assertThat(rows(cypher(web, "SHOW TRANSACTIONS $ids", Map.of("ids", List.of())))).isEmpty();
      assertThat(
              web.cypher(
                      "WITH 1 AS transaction, 2 AS terminate RETURN transaction + terminate AS n")
                  .body())
          .contains("\"n\":3");
      assertThatThrownBy(() -> web.served.database.read(tx -> tx.query("SHOW TRANSACTIONS")))
          .hasMessageContaining("Only a server");
    }
  }

  private static List<String> terminate(Web web, Object ids) throws Exception {
    return rows(cypher(web, "TERMINATE TRANSACTIONS $id", Map.of("id", ids)))
        .findValuesAsText("message");
  }

  private static JsonNode awaitListed(Web web, String query) throws Exception {
    return awaitRow(web, "SHOW TRANSACTIONS WHERE currentQuery = $query", Map.of("query", query));
  }

  private static JsonNode awaitRow(Web web, String query, Map<String, Object> parameters)
      throws Exception {
    for (int tries = 0; tries < 10_000; tries++) {
      JsonNode rows = rows(cypher(web, query, parameters));
      if (!rows.isEmpty()) {
        return rows.get(0);
      }
    }
    throw new AssertionError("No row came of " + query);
  }

  private static String id(JsonNode row) {
    return row.get("transactionId").asText();
  }

  private static JsonNode rows(HttpResponse<String> response) throws Exception {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return json(response).get("rows");
  }

  private static HttpResponse<String> cypher(Web web, String query, Map<String, Object> parameters)
      throws Exception {
    return web.post(
        "/v1/cypher",
        new ObjectMapper().writeValueAsString(Map.of("query", query, "parameters", parameters)));
  }
}
