package org.kithdb.internal.cli.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.kithdb.Database;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

/** The routes that a running server describes, each of which must also answer. */
final class HttpFacts implements AutoCloseable {
  private static final String PROCEDURE = "/v1/procedures/";
  private static final String BODY = "/content/application~1json/schema";

  private final Database database = Database.inMemory();
  private final Server server = Server.start(database, new ServerOptions().port(0).withoutBolt());
  private final HttpClient client = HttpClient.newHttpClient();

  List<String> lines() throws IOException, InterruptedException {
    requireServed("GET", "/");
    List<String> lines = new ArrayList<>(List.of("GET /: is served"));
    JsonNode paths = new ObjectMapper().readTree(send("GET", "/openapi.json").body()).get("paths");
    for (var path : paths.properties()) {
      for (var operation : path.getValue().properties()) {
        String method = operation.getKey().toUpperCase(Locale.ROOT);
        requireServed(method, path.getKey());
        // A procedure's own parameters are promised with the procedure.
        boolean isProcedure = path.getKey().startsWith(PROCEDURE);
        String route = method + " " + (isProcedure ? PROCEDURE + "NAME" : path.getKey()) + ": ";
        lines.add(route + "is served");
        JsonNode response = operation.getValue().at("/responses/200" + BODY + "/properties");
        response.fieldNames().forEachRemaining(field -> lines.add(route + "returns " + field));
        if (!isProcedure) {
          JsonNode request = operation.getValue().at("/requestBody" + BODY);
          request
              .path("properties")
              .fieldNames()
              .forEachRemaining(field -> lines.add(route + "takes " + field));
          request
              .path("required")
              .forEach(field -> lines.add(route + "requires " + field.asText()));
        }
      }
    }
    return lines;
  }

  void requireServed(String method, String path) throws IOException, InterruptedException {
    assertThat(send(method, path).statusCode())
        .as("%s %s", method, path)
        .isNotIn(404, 405)
        .isLessThan(500);
  }

  @Override
  public void close() {
    client.close();
    server.close();
    database.close();
  }

  private HttpResponse<String> send(String method, String path)
      throws IOException, InterruptedException {
    return client.send(
        HttpRequest.newBuilder(URI.create(server.url() + path))
            .version(HttpClient.Version.HTTP_1_1)
            .header("Content-Type", "application/json")
            .method(method, BodyPublishers.ofString(method.equals("GET") ? "" : "{}"))
            .build(),
        BodyHandlers.ofString());
  }
}
