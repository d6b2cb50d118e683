package org.kithdb.internal.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.http.Web.assertFails;
import static org.kithdb.internal.server.http.Web.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Role;
import org.kithdb.server.ServerOptions;

class SessionTest {
  private static final String PATH = "/v1/session";

  @TempDir Path folder;

  @Test
  void tokenStandsForItsUserUntilItIsEnded() throws Exception {
    try (Web web = guarded()) {
      JsonNode session = json(logIn(web, "secret"));
      assertThat(session.get("user").asText()).isEqualTo("ada");
      assertThat(session.get("role").asText()).isEqualTo("writer");
      String other = token(web);
      web.withToken(session.get("token").asText());
      assertThat(web.get(PATH).body()).isEqualTo("{\"user\":\"ada\",\"role\":\"writer\"}");
      assertThat(web.cypher("CREATE ()").statusCode()).isEqualTo(200);
      assertFails(web.post("/v1/plugins/reload", "{}"), 403, "FORBIDDEN", "admin");

      assertThat(web.send("DELETE", PATH, "", "Accept", "*/*").statusCode()).isEqualTo(200);
      assertFails(web.cypher("RETURN 1"), 401, "UNAUTHENTICATED", "Log in again");
      assertThat(web.withToken(other).get(PATH).statusCode()).isEqualTo(200);
    }
  }

  @Test
  void tokenFollowsARoleAndEndsWithAPasswordOrAUser() throws Exception {
    try (Web web = guarded()) {
      UsersFile users = UsersFile.of(folder);
      web.withToken(token(web));
      Files.writeString(
          users.path(), Files.readString(users.path()).replace(" writer ", " admin "));
      assertThat(json(web.get(PATH)).get("role").asText()).isEqualTo("admin");

      users.setPassword("ada", "secret");
      assertThat(web.get(PATH).statusCode()).isEqualTo(401);
      assertThat(web.withToken(token(web)).get(PATH).statusCode()).isEqualTo(200);
      users.remove("ada");
      assertThat(web.get(PATH).statusCode()).isEqualTo(401);
    }
  }

  @Test
  void onlyWrongPasswordsCountAsFailedLogins() throws Exception {
    try (Web web = guarded()) {
      assertThat(web.get(PATH).headers().allValues("WWW-Authenticate"))
          .containsExactly("Bearer realm=\"Kith\"");
      for (int i = 0; i < 30; i++) {
        assertThat(web.withToken("stale" + i).get(PATH).statusCode()).isEqualTo(401);
      }
      String token = token(web);
      assertFails(logIn(web, "wrong"), 401, "UNAUTHENTICATED", "wrong");
      int status = 401;
      for (int i = 0; i < 100 && status == 401; i++) {
        status = logIn(web, "wrong").statusCode();
      }
      assertThat(status).isEqualTo(429);
      assertThat(web.withToken(token).get(PATH).statusCode()).isEqualTo(200);
    }
  }

  @Test
  void badLoginRequestsAreExplained() throws Exception {
    try (Web web = guarded()) {
      assertFails(logIn(web, "x".repeat(2000)), 413, "REQUEST_TOO_LARGE", "1024");
      assertFails(web.post(PATH, "{\"user\":\"ada\"}"), 400, "BAD_REQUEST", "password");
      assertFails(web.send("PUT", PATH, "", "Accept", "*/*"), 405, "BAD_REQUEST", "DELETE");
      web.withToken(token(web));
      for (String method : List.of("GET", "DELETE")) {
        assertFails(
            web.send(method, PATH, "", "Origin", "http://other.example"),
            403,
            "FORBIDDEN",
            "origins");
      }
    }
  }

  @Test
  void serverWithNoUsersNeedsNoLoginAndStillRefusesOtherSites() throws Exception {
    try (var web = new Web(new ServerOptions())) {
      assertFails(logIn(web, "secret"), 400, "BAD_REQUEST", "no users");
      assertThat(web.withToken("stale").get(PATH).body())
          .isEqualTo("{\"user\":null,\"role\":\"admin\"}");
      web.assertRefusesOtherSites(PATH, "{}");
    }
  }

  private Web guarded() {
    UsersFile users = UsersFile.of(folder);
    users.add("ada", Role.WRITER, "secret");
    return new Web(new ServerOptions().users(users.path()));
  }

  private static String token(Web web) throws Exception {
    return json(logIn(web, "secret")).get("token").asText();
  }

  private static HttpResponse<String> logIn(Web web, String password) throws Exception {
    return web.post(PATH, "{\"user\":\"ada\",\"password\":\"%s\"}".formatted(password));
  }
}
