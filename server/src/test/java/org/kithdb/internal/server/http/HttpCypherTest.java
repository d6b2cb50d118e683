package org.kithdb.internal.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.http.Web.assertFails;
import static org.kithdb.internal.server.http.Web.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Role;
import org.kithdb.server.ServerOptions;

@Timeout(60)
class HttpCypherTest {
  @Test
  void answerHasColumnsRowsAndTheCountsThatAreNotZero() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      assertThat(
              web.post(
                      "/v1/cypher",
                      "{\"query\": \"CREATE (i:Item {id: $id}) RETURN i.id AS id\", \"parameters\": {\"id\": 7}}")
                  .body())
          .startsWith(
              "{\"columns\":[\"id\"],\"rows\":[{\"id\":7}],\"changes\":{\"nodesCreated\":1,")
          .doesNotContain(":0", "plan")
          .endsWith("\"warnings\":[]}");
      assertThat(json(web.cypher("MATCH (n:Iten) RETURN n")).at("/warnings/0").asText())
          .contains("Iten");
      JsonNode plan = json(web.cypher("PROFILE MATCH (i:Item) RETURN i")).get("plan");
      assertThat(plan.get(0).fieldNames())
          .toIterable()
          .containsExactly("operator", "details", "estimatedRows", "rows", "timeMillis", "inner");
      assertThat(plan.at("/0/rows").asLong()).isEqualTo(1);
      assertThat(json(web.get("/openapi.json")).get("paths").has("/v1/cypher")).isTrue();
    }
  }

  @Test
  void arraysPointsAndZonesHaveTheirForms() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      web.served.database.update(
          tx -> tx.createNode("V", Map.of("b", new byte[] {1, 2, 3}, "f", new float[] {0.5f})));
      String query =
          "MATCH (n:V) RETURN [n.b, n.f, point({x: 1, y: 2}), datetime('2024-01-31T23:30:00.000000001-05:00')] AS v";
      assertThat(json(web.cypher(query)).at("/rows/0/v").toString())
          .isEqualTo(
              """
              ["AQID",[0.5],{"x":1.0,"y":2.0,"crs":"cartesian"},"2024-01-31T23:30:00.000000001-05:00"]""");
    }
  }

  @Test
  void graphAndTemporalValuesHaveTheirForms() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      JsonNode row =
          json(web.cypher(
                  "CREATE p = (a:A {x: 1})-[e:TO {y: 'z'}]->(b:B) RETURN p, id(a) AS a, id(e) AS e, id(b) AS b, [date('2024-02-29'), duration('P1M2DT3S')] AS t"))
              .at("/rows/0");
      assertThat(row.get("p").toString())
          .isEqualTo(
              """
          {"nodes":[{"id":%1$s,"labels":["A"],"properties":{"x":1}},{"id":%3$s,"labels":["B"],"properties":{}}],\
          "edges":[{"id":%2$s,"type":"TO","source":%1$s,"target":%3$s,"properties":{"y":"z"}}]}"""
                  .formatted(row.get("a"), row.get("e"), row.get("b")));
      assertThat(row.get("t").toString()).isEqualTo("[\"2024-02-29\",\"P1M2DT3S\"]");
    }
  }

  @Test
  void mistakeIsPointedAtAndCountedUnderOneName() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      HttpResponse<String> response = web.cypher("MATCH (n)\\nRETURN secret");
      assertFails(response, 400, "BAD_REQUEST", "secret");
      assertThat(List.of(json(response).get("line").asInt(), json(response).get("column").asInt()))
          .containsExactly(2, 8);
      assertThat(web.cypher("RETURN 'secret'").statusCode()).isEqualTo(200);
      assertThat(web.get("/metrics").body())
          .contains("kith_calls_seconds_count{procedure=\"(cypher)\"} 2")
          .doesNotContain("secret");
      assertFails(web.post("/v1/cypher", "{}"), 400, "BAD_REQUEST", "needs a statement");
      assertFails(
          web.post("/v1/cypher", "{\"querry\": \"\"}"), 400, "BAD_REQUEST", "Did you mean query?");
      assertFails(
          web.post("/v1/cypher", "{\"query\": \"\", \"parameters\": []}"),
          400,
          "BAD_REQUEST",
          "must be an object");
    }
  }

  @Test
  void statementPastALimitChangesNothing() throws Exception {
    try (var web = new Web(new ServerOptions().resultBytes(2048).queryBytes(1 << 20))) {
      assertFails(
          web.cypher("CREATE (:Item {id: 1}) RETURN range(1, 2000)"), 422, "LIMIT", "2048 bytes");
      assertFails(
          web.cypher(
              "CREATE (:Item {id: 1}) WITH 1 AS one UNWIND range(1, 1000) AS a UNWIND range(1, 1000) AS b RETURN size(collect([a, b]))"),
          422,
          "LIMIT",
          "memory");
      assertThat(web.call("count", "").body()).contains("\"count\":0");
    }
    try (var web = new Web(new ServerOptions().queryTime(Duration.ofMillis(50)))) {
      assertFails(web.cypher("CALL spin(true)"), 504, "TIMEOUT", "time limit");
    }
  }

  @Test
  void onlyAWriterMayWrite(@TempDir Path folder) throws Exception {
    var users = new UsersFile(folder.resolve("users"));
    users.add("ann", Role.READER, "sesame");
    try (var web = new Web(new ServerOptions().users(users.path()))) {
      assertFails(web.cypher("RETURN 1"), 401, "UNAUTHENTICATED", "password");
      assertThat(web.as("ann", "sesame").cypher("CALL count()").body()).contains("\"count\":0");
      assertFails(web.cypher("CREATE ()"), 403, "FORBIDDEN", "writer");
      assertFails(web.cypher("CALL add(1, 'a')"), 403, "FORBIDDEN", "writer");
    }
  }
}
