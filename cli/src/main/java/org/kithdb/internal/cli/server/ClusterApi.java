package org.kithdb.internal.cli.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.error.KithException;
import org.kithdb.internal.cli.command.LoginOption;
import org.kithdb.server.ServerOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name a member, and the requests to its {@code /v1/cluster}. */
final class ClusterApi {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration CONNECT_TIME = Duration.ofSeconds(10);
  private static final int MISDIRECTED = 421;
  private static final int MOST_TRIES = 50;
  private static final Duration PAUSE = Duration.ofMillis(200);

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "Any member. Default: http://localhost:7474.")
  private String url = "http://localhost:" + ServerOptions.DEFAULT_PORT;

  @Mixin private LoginOption login;

  /** The members, as that one sees them. */
  JsonNode members() throws IOException, InterruptedException {
    return send("", HttpRequest.newBuilder().timeout(CONNECT_TIME).GET());
  }

  /** Has the leader make a change, and returns the members after it. */
  JsonNode change(String action, Map<String, String> body)
      throws IOException, InterruptedException {
    return send(
        "/" + action,
        HttpRequest.newBuilder()
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body))));
  }

  private JsonNode send(String path, HttpRequest.Builder request)
      throws IOException, InterruptedException {
    Matcher parts = Pattern.compile("(?:kith|http)(s?)://([\\w.:\\[\\]-]+)/?").matcher(url);
    if (!parts.matches()) {
      throw new KithException(
          "A member's URL is http://HOST:PORT, or https://HOST:PORT for TLS, with no user in it.");
    }
    login
        .user()
        .ifPresent(
            user ->
                request.header(
                    "Authorization",
                    "Basic "
                        + Base64.getEncoder()
                            .encodeToString((user + ":" + login.password()).getBytes(UTF_8))));
    // The scheme stays, so that no member can lead the password out of TLS.
    String scheme = "http" + parts.group(1) + "://";
    String member = parts.group(2);
    try (HttpClient client = client()) {
      for (int tries = 1; ; tries++) {
        HttpResponse<byte[]> response = exchange(client, request, scheme + member, path);
        JsonNode answer = parse(response.body());
        if (answer.has("members")) {
          return answer.get("members");
        }
        if (response.statusCode() != MISDIRECTED || tries == MOST_TRIES) {
          throw new KithException(answer.path("message").asText("That is no Kith server."));
        }
        if (answer.has("leader")) {
          member = URI.create(answer.get("leader").asText()).getAuthority();
        }
        Thread.sleep(tries == 1 ? Duration.ZERO : PAUSE);
      }
    }
  }

  private static JsonNode parse(byte[] body) {
    try {
      return JSON.readTree(body);
    } catch (IOException _) {
      return JSON.missingNode();
    }
  }

  private static HttpResponse<byte[]> exchange(
      HttpClient client, HttpRequest.Builder request, String member, String path)
      throws InterruptedException {
    try {
      return client.send(
          request.uri(URI.create(member + "/v1/cluster" + path)).build(),
          HttpResponse.BodyHandlers.ofByteArray());
    } catch (IOException | IllegalArgumentException e) {
      throw new KithException(
          "No member answers at %s (%s). Check the URL, or give that of another member."
              .formatted(
                  member, Objects.requireNonNullElse(e.getMessage(), "the connection failed")),
          e);
    }
  }

  private HttpClient client() throws IOException {
    HttpClient.Builder client =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECT_TIME);
    Optional<Path> trusted = login.trusted();
    if (trusted.isPresent()) {
      try {
        var tls =
            SslContextBuilder.forClient()
                .sslProvider(SslProvider.JDK)
                .trustManager(trusted.get().toFile());
        client.sslContext(((JdkSslContext) tls.build()).context());
      } catch (IllegalArgumentException e) {
        throw new KithException(trusted.get() + " holds no certificate in PEM. Check the path.", e);
      }
    }
    return client.build();
  }
}
