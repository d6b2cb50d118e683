package org.kithdb.internal.server.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.http.Web.assertFails;
import static org.kithdb.internal.server.http.Web.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Role;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;

class ImportRouteTest {
  private static final String PATH = "/v1/imports";
  private static final String CITIES = "name,founded,size\nLyon,1990-01-02,5\nTurin,1991-03-04,\n";
  private static final Map<String, Object> CITY = Map.of("label", "City");

  @TempDir Path folder;

  @Test
  void previewAnswersAsTheImportDoesAndChangesNothing() throws Exception {
    try (var web = new Web(new Served(Database.open(folder), new ServerOptions()))) {
      String before = web.get("/v1/schema").body();
      HttpResponse<String> preview = upload(web, CITIES, Map.of("label", "City", "preview", true));
      assertThat(preview.body())
          .startsWith("{\"rows\":2,\"key\":\"name\",")
          .contains("{\"name\":\"founded\",\"type\":\"date\"}")
          .endsWith(
              "\"sample\":{\"header\":[\"name\",\"founded\",\"size\"],\"rows\":[[\"Lyon\",\"1990-01-02\",\"5\"],[\"Turin\",\"1991-03-04\",\"\"]]}}");
      assertThat(web.get("/v1/schema").body()).isEqualTo(before);

      assertThat(upload(web, CITIES, CITY).body()).isEqualTo(preview.body());
      Map<String, Object> roads =
          Map.of("type", "ROAD", "source", "City", "target", "City", "ends", List.of("b", "a"));
      assertThat(upload(web, "a,b,km\nLyon,Turin,312\n", roads).body())
          .startsWith("{\"rows\":1,\"key\":null,");
    }
    try (Database reopened = Database.open(folder)) {
      assertThat(reopened.read(tx -> tx.query("MATCH (a)-[r:ROAD]->() RETURN a.name, r.km")).rows())
          .containsExactly(List.of("Turin", 312L));
    }
  }

  @Test
  void choicesReachTheImporter() throws Exception {
    byte[] file = "Report\n\nzip|name|day|area\n7|Besançon|03/04/2020|1,250\n".getBytes(ISO_8859_1);
    Map<String, Object> choices =
        Map.of(
            "label",
            "City",
            "key",
            "name",
            "types",
            Map.of("zip", "string"),
            "encoding",
            "ISO-8859-1",
            "delimiter",
            "|",
            "dateOrder",
            "dmy",
            "decimalComma",
            true,
            "merge",
            true);
    try (var web = new Web(new ServerOptions())) {
      assertThat(web.post(PATH, body(file, choices)).body())
          .contains("\"rows\":1,\"key\":\"name\"", "\"rows\":[[\"7\",\"Besançon\",");
      assertThat(web.post(PATH, body(file, choices)).body()).startsWith("{\"rows\":0,");
      assertThat(web.cypher("MATCH (c:City) RETURN [c.zip, c.name, c.day, c.area] AS c").body())
          .contains("[\"7\",\"Besançon\",\"2020-04-03\",1.25]");
    }
  }

  @Test
  void repeatedUploadRunsOnceAndItsSampleIsShort() throws Exception {
    String rows = IntStream.range(0, 50_000).mapToObj(i -> i + ",n" + i).collect(joining("\n"));
    String body = body(("id,name\n" + rows).getBytes(UTF_8), CITY);
    try (var web = new Web(new ServerOptions())) {
      HttpResponse<String> first = web.post(PATH, body, "once");
      assertThat(json(first).get("rows").asInt()).isEqualTo(50_000);
      assertThat(json(first).at("/sample/rows")).hasSize(10);
      assertThat(web.post(PATH, body, "once").body()).isEqualTo(first.body());
    }
  }

  @Test
  void faultNamesTheUsersFileAndLineAndLeavesNothing() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      for (boolean preview : List.of(true, false)) {
        HttpResponse<String> refusal =
            upload(
                web,
                "id,n\n1,2\n1,3\n",
                Map.of("label", "City", "key", "id", "preview", preview, "name", "../$1.csv.gz"));
        assertFails(refusal, 422, "FAILED", "../$1.csv.gz:3");
        assertThat(refusal.body())
            .doesNotContain("kith-upload", System.getProperty("java.io.tmpdir"));
      }
      assertFails(upload(web, "", CITY), 422, "FAILED", "cities.csv:1: the file is empty");
      assertThat(web.get("/v1/schema").body()).doesNotContain("City");
    }
  }

  @Test
  void importThatIsTerminatedWhileItWaitsChangesNothing() throws Exception {
    try (var web = new Web(new ServerOptions());
        var clients = Executors.newVirtualThreadPerTaskExecutor()) {
      var _ =
          clients.submit(
              () -> web.cypher("CREATE () WITH 1 AS one CALL spin(1) YIELD value RETURN value"));
      web.served.spinning.acquire();
      Future<HttpResponse<String>> upload = clients.submit(() -> upload(web, CITIES, CITY));
      JsonNode listed;
      do {
        listed =
            json(web.cypher("SHOW TRANSACTIONS WHERE currentQuery = 'Import of cities.csv'"))
                .get("rows");
      } while (listed.isEmpty() && !upload.isDone());
      web.cypher("TERMINATE TRANSACTION '%s'".formatted(listed.at("/0/transactionId").asText()));
      web.served.stopSpinning.countDown();
      assertFails(upload.get(), 422, "FAILED", "was terminated");
      assertThat(web.get("/v1/schema").body()).doesNotContain("City");
    }
  }

  @Test
  void onlyPlainTextIsTaken() throws Exception {
    var gzip = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(gzip)) {
      out.write(CITIES.getBytes(UTF_8));
    }
    try (var web = new Web(new ServerOptions())) {
      for (byte[] file : List.of(gzip.toByteArray(), "PAR1\0".getBytes(UTF_8))) {
        assertFails(
            web.post(PATH, body(file, Map.of("label", "City", "name", "a.csv.gz"))),
            422,
            "FAILED",
            "a.csv.gz: this is compressed, or is not text");
      }
    }
  }

  @Test
  void badChoicesAndOtherSitesAreRefused() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      Map<Map<String, Object>, String> mistakes =
          Map.of(
              Map.of(), "give a label",
              Map.of("label", "A", "type", "B"), "give a label",
              Map.of("label", "A", "content", "#"), "content must be",
              Map.of("label", "A", "encoding", "no such"), "character set",
              Map.of("label", "A", "delimiter", ""), "one character",
              Map.of("label", "A", "types", Map.of("size", "huge")), "types must be",
              Map.of("type", "A", "source", "B", "target", "B", "ends", List.of("a")),
                  "two columns");
      for (var mistake : mistakes.entrySet()) {
        assertFails(upload(web, CITIES, mistake.getKey()), 400, "BAD_REQUEST", mistake.getValue());
      }
      web.assertRefusesOtherSites(PATH, body(CITIES.getBytes(UTF_8), CITY));
    }
  }

  @Test
  void readerCannotEvenPreview() throws Exception {
    UsersFile users = UsersFile.of(folder);
    users.add("rita", Role.READER, "secret");
    try (var web = new Web(new ServerOptions().users(users.path())).as("rita", "secret")) {
      assertFails(
          upload(web, CITIES, Map.of("label", "City", "preview", true)),
          403,
          "FORBIDDEN",
          "writer");
    }
  }

  private static HttpResponse<String> upload(Web web, String csv, Map<String, Object> choices)
      throws Exception {
    return web.post(PATH, body(csv.getBytes(UTF_8), choices));
  }

  private static String body(byte[] content, Map<String, Object> choices) throws Exception {
    Map<String, Object> body = new HashMap<>(Map.of("name", "cities.csv", "content", content));
    body.putAll(choices);
    return new ObjectMapper().writeValueAsString(body);
  }
}
