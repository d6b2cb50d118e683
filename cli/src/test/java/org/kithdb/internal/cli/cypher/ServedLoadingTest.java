package org.kithdb.internal.cli.cypher;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

class ServedLoadingTest {
  private static final String LOAD =
      "LOAD CSV FROM 'file:///n.csv' AS r CALL { WITH r CREATE (n:N {q: 6 / toInteger(r[0])}) RETURN n } IN TRANSACTIONS OF 2 ROWS ";

  @Test
  void serverLoadsFromItsFolderInBatches(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("n.csv"), "1\n2\n0\n3\n6\n");
    try (var db = Database.inMemory()) {
      try (var server = Server.start(db, new ServerOptions().port(0).withoutBolt())) {
        assertThat(post(server, LOAD + "RETURN 1")).contains("no folder is open");
      }
      try (var server =
          Server.start(db, new ServerOptions().port(0).withoutBolt().imports(folder))) {
        assertThat(post(server, LOAD + "ON ERROR CONTINUE RETURN sum(n.q) AS q"))
            .contains("\"q\":10", "\"nodesCreated\":3");
        assertThat(post(server, LOAD + "RETURN 1")).contains("Earlier batches were committed");
      }
      assertThat(db.read(tx -> tx.query("MATCH (n) RETURN count(n)")).rows()).hasToString("[[5]]");
    }
  }

  @Test
  void failureOfTheServerTellsOfTheCommitsBeforeIt() throws Exception {
    try (var db = Database.inMemory();
        var server =
            Server.start(db, new ServerOptions().port(0).withoutBolt().resultBytes(4096))) {
      assertThat(post(server, "CALL () { CREATE () } IN TRANSACTIONS RETURN range(1, 9999)"))
          .contains("Earlier batches were committed, and stay: 1.")
          .doesNotContainIgnoringCase("nothing");
    }
  }

  private static String post(Server server, String query) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(
                URI.create("http://localhost:" + server.address().getPort() + "/v1/cypher"))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString("{\"query\": \"" + query + "\"}"))
            .build();
    try (HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      return client.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }
  }
}
