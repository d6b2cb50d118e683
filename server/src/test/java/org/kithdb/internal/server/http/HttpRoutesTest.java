package org.kithdb.internal.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.server.http.Web.assertFails;
import static org.kithdb.internal.server.http.Web.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.kithdb.schema.Edges;
import org.kithdb.server.ServerOptions;

class HttpRoutesTest {
  @AutoClose final Web web = new Web(new ServerOptions().resultBytes(200_000));

  @Test
  void valuesComeBackExactly() throws Exception {
    String value =
        "{\"value\":[9223372036854775807,-9007199254740993,1.5,null,true,{\"é\":\"<\\n\"}]}";
    assertThat(web.call("echo", value).body()).isEqualTo("{\"rows\":[" + value + "]}");
    String large = "{\"value\":\"%s\"}".formatted("x".repeat(150_000));
    assertThat(web.call("echo", large).body()).isEqualTo("{\"rows\":[" + large + "]}");
    String deepest = "{\"value\":" + "[".repeat(63) + "]".repeat(63) + "}";
    assertThat(web.call("echo", deepest).body()).isEqualTo("{\"rows\":[" + deepest + "]}");
    assertThat(web.get("/metrics").body()).contains("kith_buffer_bytes 0.0");
  }

  @Test
  void badJsonIsRefusedWithItsReason() throws Exception {
    assertFails(web.call("echo", "{\"value\":1,\"value\":2}"), 400, "BAD_REQUEST", "Duplicate");
    assertFails(web.call("echo", "{\n\"value\":}"), 400, "BAD_REQUEST", "line 2");
    assertFails(
        web.call("get", "{\"id\":9223372036854775808}"), 400, "BAD_REQUEST", "out of range");
    assertFails(web.call("get", "{\"id\":1.5}"), 400, "BAD_REQUEST", "id must be <long>");
    assertFails(
        web.call("echo", "{\"value\":" + "[".repeat(64) + "]".repeat(64) + "}"),
        400,
        "BAD_REQUEST",
        "64 levels");
    assertFails(
        web.call("echo", "{\"value\":[" + "0,".repeat(2_000_000) + "0]}"),
        400,
        "BAD_REQUEST",
        "tokens");
    for (String body : List.of("{} {}", "[]", "null", " ")) {
      assertFails(web.call("echo", body), 400, "BAD_REQUEST", "one JSON object");
    }
  }

  @Test
  void failuresHaveCodeAndStatus() throws Exception {
    assertThat(web.call("add", "{\"id\":7}").body())
        .isEqualTo("{\"rows\":[{\"id\":7,\"text\":null}]}");
    assertFails(web.call("add", "{\"id\":7}"), 409, "CONSTRAINT", "7");
    assertFails(web.call("ecko", ""), 404, "NOT_FOUND", "echo");
    assertFails(web.get("/nothing"), 404, "NOT_FOUND", "/nothing");
    assertFails(web.call("bytes", "{\"count\":200000}"), 422, "LIMIT", "200000 bytes");
    assertFails(web.get("/v1/procedures/count"), 405, "BAD_REQUEST", "POST");
    assertThat(web.post("/health", "").headers().allValues("Allow")).containsExactly("GET, HEAD");
  }

  @Test
  void writeWhoseResultCannotBeSentIsUndone() throws Exception {
    assertFails(
        web.call("add", "{\"id\":1,\"text\":\"%s\"}".formatted("x".repeat(200_000))),
        422,
        "LIMIT",
        "result");
    assertThat(web.call("count", "").body()).isEqualTo("{\"rows\":[{\"count\":0}]}");
  }

  @Test
  void serverDescribesItself() throws Exception {
    web.served.database.declare(Edges.of("Item", "NEXT", "Item"));
    web.call("add", "{\"id\":7}");
    assertThat(web.get("/v1/schema").body().replace('"', '\''))
        .isEqualTo(
            "{'nodeCount':1,'edgeCount':0,'nodes':[{'label':'Item','key':'id','count':1,'labels':[],'properties':["
                + "{'name':'id','type':'long'},{'name':'text','type':'string'}]}],"
                + "'edges':[{'type':'NEXT','source':'Item','target':'Item','count':0,"
                + "'undirected':false,'single':false,'properties':[]}],"
                + "'unlistedLabels':0,'unlistedTypes':0}");
    assertThat(web.get("/v1/procedures").body().replace('"', '\''))
        .contains(
            "{'name':'add','description':'Adds an item.','writes':true,'parameters':[{'name':'id','type':'long','optional':false,'description':''}");
    JsonNode add =
        json(web.get("/openapi.json"))
            .at("/paths/~1v1~1procedures~1add/post/requestBody/content/application~1json/schema");
    assertThat(add.at("/properties/id/format").asText()).isEqualTo("int64");
    assertThat(add.get("required")).hasToString("[\"id\"]");
  }

  @Test
  void metricsStartAtZeroAndDescribeTheProcess() throws Exception {
    assertThat(web.get("/metrics").body())
        .contains(
            "kith_calls_seconds_count{procedure=\"add\"} 0",
            "kith_calls_seconds_bucket{procedure=\"(cypher)\",le=\"0.001\"} 0",
            "kith_failures_total{code=\"TIMEOUT\",procedure=\"(commit)\"} 0",
            "kith_conflicts_total 0",
            "kith_commits_total 0",
            "jvm_gc_collection_seconds_count{",
            "jvm_threads_live_threads ",
            "process_cpu_time_ns_total ",
            "process_uptime_seconds ");
  }

  @Test
  void metricsCountConflictsAndCommits() throws Exception {
    try (var client = web.served.connect();
        var loser = client.beginWrite()) {
      loser.call("add", Map.of("id", 7L));
      web.call("add", "{\"id\":7}");
      assertThatThrownBy(loser::commit).hasMessageContaining("Run it again");
    }
    assertThat(web.get("/metrics").body())
        .contains(
            "kith_conflicts_total 1",
            "kith_commits_total 1",
            "kith_failures_total{code=\"CONFLICT\",procedure=\"(commit)\"} 1",
            "kith_calls_seconds_bucket{procedure=\"add\",le=\"+Inf\"} 2");
  }

  @Test
  void metricsCountCallsOfBothProtocols() throws Exception {
    web.call("add", "{\"id\":7}");
    try (var client = web.served.connect()) {
      assertThatThrownBy(() -> client.call("add", Map.of("id", 7L))).hasMessageContaining("7");
    }
    assertThat(web.get("/metrics").body())
        .contains(
            "kith_calls_seconds_count{procedure=\"add\"} 2",
            "kith_failures_total{code=\"CONSTRAINT\",procedure=\"add\"} 1",
            "kith_transactions 0.0")
        .containsPattern("kith_connections [1-9]")
        .containsPattern("kith_graph_bytes [1-9]");
  }

  @Test
  void onlyTheConsolesFilesAreServed() throws Exception {
    for (int again = 0; again < 2; again++) {
      var library = web.get("/console/lib/cytoscape/dist/cytoscape.esm.min.mjs");
      assertThat(library.body()).contains("Cytoscape");
      assertThat(library.headers().allValues("X-Content-Type-Options")).containsExactly("nosniff");
      assertThat(library.headers().firstValue("Content-Security-Policy").orElseThrow())
          .containsPattern("script-src 'self' 'sha256-[^ ']+';")
          .contains("frame-ancestors 'none'");
    }
    for (String path :
        List.of(
            "../Server.class",
            "%2e%2e/Server.class",
            "absent.js",
            "",
            "types.d.ts",
            "lib/absent/a.js",
            "lib/cytoscape/../a.js")) {
      assertFails(web.get("/console/" + path), 404, "NOT_FOUND", "nothing at");
    }
  }
}
