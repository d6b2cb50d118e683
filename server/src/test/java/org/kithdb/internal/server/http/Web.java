package org.kithdb.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;

/** A server, and two ways to speak HTTP to it: the JDK's client, and a bare socket. */
final class Web implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  final Served served;
  private final HttpClient client = HttpClient.newHttpClient();
  private String authorization;

  Web(ServerOptions options) {
    this(new Served(options));
  }

  Web(Served served) {
    this.served = served;
  }

  Web as(String user, String password) {
    authorization =
        "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    return this;
  }

  Web withToken(String token) {
    authorization = "Bearer " + token;
    return this;
  }

  /** Checks that no page of another site can post this body. The server must have no users. */
  void assertRefusesOtherSites(String path, String json) throws Exception {
    assertFails(send("POST", path, json, "Content-Type", "text/plain"), 415, "BAD_REQUEST", "json");
    assertFails(
        send(
            "POST",
            path,
            json,
            "Content-Type",
            "application/json",
            "Origin",
            "http://other.example"),
        403,
        "FORBIDDEN",
        "other origins");
    assertThat(
            raw(
                "POST %s HTTP/1.0\r\nHost: other.example\r\nContent-Type: application/json\r\n\r\n"
                    .formatted(path)))
        .contains(" 403 ", "only to localhost");
  }

  HttpResponse<String> get(String path) throws Exception {
    return send(request(path));
  }

  HttpResponse<String> post(String path, String json) throws Exception {
    return send(
        request(path)
            .header("Content-Type", "application/json; charset=utf-8")
            .POST(HttpRequest.BodyPublishers.ofString(json)));
  }

  HttpResponse<String> post(String path, String json, String key) throws Exception {
    return send(
        request(path)
            .header("Content-Type", "application/json")
            .header("Idempotency-Key", key)
            .POST(HttpRequest.BodyPublishers.ofString(json)));
  }

  /** With any method, and the names and values of headers. */
  HttpResponse<String> send(String method, String path, String body, String... headers)
      throws Exception {
    return send(
        request(path).headers(headers).method(method, HttpRequest.BodyPublishers.ofString(body)));
  }

  HttpResponse<String> call(String procedure, String json) throws Exception {
    return post("/v1/procedures/" + procedure, json);
  }

  HttpResponse<String> cypher(String query) throws Exception {
    return post("/v1/cypher", "{\"query\": \"" + query + "\"}");
  }

  /** The head of a call, with more header lines. */
  static String head(String procedure, String... headers) {
    return "POST /v1/procedures/%s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n%s\r\n\r\n"
        .formatted(procedure, String.join("\r\n", headers));
  }

  Socket open(String first) throws IOException {
    var socket =
        new Socket(served.server.address().getAddress(), served.server.address().getPort());
    socket.setSoTimeout((int) PATIENCE.toMillis());
    socket.getOutputStream().write(first.getBytes(UTF_8));
    return socket;
  }

  /** All that the server sends before it hangs up. */
  String raw(String requests) throws IOException {
    try (Socket socket = open(requests)) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  static String firstLine(Socket socket) throws IOException {
    var line = new StringBuilder();
    for (int next; (next = socket.getInputStream().read()) >= ' '; ) {
      line.append((char) next);
    }
    return line.toString();
  }

  static JsonNode json(HttpResponse<String> response) throws IOException {
    return new ObjectMapper().readTree(response.body());
  }

  static void assertFails(HttpResponse<String> response, int status, String code, String words)
      throws IOException {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    assertThat(json(response).get("code").asText()).isEqualTo(code);
    assertThat(json(response).get("message").asText()).contains(words);
  }

  @Override
  public void close() {
    client.close();
    served.close();
  }

  private HttpRequest.Builder request(String path) {
    var request = HttpRequest.newBuilder(URI.create(served.server.url() + path)).timeout(PATIENCE);
    return authorization == null ? request : request.header("Authorization", authorization);
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
