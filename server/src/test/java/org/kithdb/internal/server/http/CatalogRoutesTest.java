package org.kithdb.internal.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.http.Web.json;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.binding.Field;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.builtin.AlgorithmProcedures;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Edges;
import org.kithdb.server.ServerOptions;

/** What the server says of its graph and of its procedures. */
class CatalogRoutesTest {
  record Greeting(@Description("Whom to greet.") String name, int times) {}

  @Test
  void nodeCountsUnderEachOfItsLabels() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      web.cypher("CREATE (:Person:Actor), (:Actor)");
      assertThat(counts(web, "nodes", "label"))
          .isEqualTo(Map.of("Item", 0, "Person", 1, "Actor", 2));
    }
  }

  @Test
  void emptyLabelOrTypeIsListedOnlyIfItWasDeclared() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      web.served.database.declare(Edges.of("Item", "PART_OF", "Item"));
      web.cypher(
          "UNWIND range(1, 20000) AS i CREATE (:Person:Actor {n: i})-[:LIVES_IN {n: i}]->(:City)");
      web.cypher("CREATE (:Rare)-[:SELDOM]->(:Rare)");
      assertThat(counts(web, "edges", "type"))
          .isEqualTo(Map.of("PART_OF", 0, "LIVES_IN", 20_000, "SELDOM", 1));

      web.cypher("MATCH (n) DETACH DELETE n");
      assertThat(counts(web, "nodes", "label")).isEqualTo(Map.of("Item", 0));
      assertThat(counts(web, "edges", "type")).isEqualTo(Map.of("PART_OF", 0));
    }
  }

  @Test
  void everyBuiltInParameterIsExplainedWithItsDefault() {
    assertThat(new AlgorithmProcedures().procedures())
        .<Field>flatMap(procedure -> RecordShape.of(procedure.parameters()).fields())
        .isNotEmpty()
        .allSatisfy(
            field ->
                assertThat(field.description())
                    .as(field.name())
                    .matches(field.optional() ? "[A-Z].*default.*\\." : "[A-Z].*\\."));
  }

  @Test
  void descriptionsOfParametersAreServed() throws Exception {
    var greet =
        new Procedure.Read<>(
            "greet", "Greets.", Greeting.class, Greeting.class, _ -> (_, given) -> List.of(given));
    try (var web = new Web(new ServerOptions().procedure(greet))) {
      assertThat(web.get("/v1/procedures").body())
          .contains(
              "{\"name\":\"name\",\"type\":\"string\",\"optional\":false,\"description\":\"Whom to greet.\"}",
              "{\"name\":\"times\",\"type\":\"int\",\"optional\":false,\"description\":\"\"}");
      assertThat(web.get("/openapi.json").body())
          .contains("\"description\":\"Whom to greet.\"", "/v1/session", "/v1/imports");
    }
  }

  private static Map<String, Integer> counts(Web web, String kinds, String name) throws Exception {
    Map<String, Integer> counts = new HashMap<>();
    json(web.get("/v1/schema"))
        .get(kinds)
        .forEach(kind -> counts.put(kind.get(name).asText(), kind.get("count").asInt()));
    return counts;
  }
}
