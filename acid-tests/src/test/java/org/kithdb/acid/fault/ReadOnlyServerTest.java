package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.client.ErrorCode;
import org.kithdb.client.KithClient;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

@Timeout(60)
class ReadOnlyServerTest {
  @AutoClose private final HttpClient http = HttpClient.newHttpClient();

  @Test
  void serverWhoseDiskHasFailedIsUnhealthyRefusesWritesAndStillReads() throws Exception {
    var disk = new SimulatedDisk();
    try (Database database = Databases.open(disk, Options.defaults());
        Server server = Server.start(database, new ServerOptions().port(0).withoutBolt());
        KithClient client = KithClient.connect(server.url())) {
      assertThat(cypher(server, "CREATE (:A)").statusCode()).isEqualTo(200);
      assertThat(send(request(server, "/health")).statusCode()).isEqualTo(200);

      disk.failOperation(1);
      assertThat(cypher(server, "CREATE (:B)").body()).contains("OUTCOME_UNKNOWN");

      HttpResponse<String> health = send(request(server, "/health"));
      assertThat(health.statusCode()).isEqualTo(503);
      assertThat(health.body()).contains("read-only");
      assertThat(cypher(server, "CREATE (:C)").body()).contains("UNAVAILABLE", "read-only");
      assertThatThrownBy(client::beginWrite)
          .hasFieldOrPropertyWithValue("code", ErrorCode.UNAVAILABLE);
      assertThat(cypher(server, "MATCH (n) RETURN count(n) AS n").body()).contains("{\"n\":1}");
    }
  }

  private HttpResponse<String> cypher(Server server, String query) throws Exception {
    return send(
        request(server, "/v1/cypher")
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString("{\"query\": \"" + query + "\"}")));
  }

  private static HttpRequest.Builder request(Server server, String path) {
    return HttpRequest.newBuilder(URI.create(server.url() + path));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
