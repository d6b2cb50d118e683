package org.kithdb.internal.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.server.http.Web.assertFails;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.procedure.ProcedureProvider;
import org.kithdb.server.Role;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;

class HttpAdminTest {
  @TempDir Path folder;

  @Test
  void backupHoldsTheGraphAndStaysInItsFolder() throws Exception {
    Path backups = folder.resolve("backups");
    try (var web =
        new Web(
            new Served(
                Database.open(folder.resolve("db")), new ServerOptions().backups(backups)))) {
      web.call("add", "{\"id\":7}");
      assertThat(web.post("/v1/backups", "{\"name\":\"one\"}").body())
          .isEqualTo("{\"name\":\"one\"}");
      assertFails(web.post("/v1/backups", "{\"name\":\"one\"}"), 409, "CONSTRAINT", "already");
      for (String name : List.of("..", "../two", "one/two", "")) {
        assertFails(
            web.post("/v1/backups", "{\"name\":\"" + name + "\"}"), 400, "BAD_REQUEST", "letters");
      }
    }
    try (var copy = Database.open(backups.resolve("one"))) {
      int items = copy.read(tx -> tx.count(copy.schema().table("Item")));
      assertThat(items).isOne();
    }
    try (var web = new Web(new ServerOptions())) {
      assertFails(web.post("/v1/backups", "{\"name\":\"one\"}"), 403, "FORBIDDEN", "no folder");
    }
  }

  @Test
  void serverHasItsDatabasesUsersByDefaultAndSoHasItsBackup() throws Exception {
    Database database = Database.open(folder.resolve("db"));
    UsersFile.of(folder.resolve("db")).add("ada", Role.ADMIN, "secret");
    Files.createFile(Files.createDirectory(folder.resolve("failed-once")).resolve("lock"));
    try (var web = new Web(new Served(database, new ServerOptions().backups(folder)))) {
      assertFails(web.cypher("CREATE ()"), 401, "UNAUTHENTICATED", "Basic");
      web.as("ada", "secret");
      assertThat(web.post("/v1/backups", "{\"name\":\"failed-once\"}").statusCode()).isEqualTo(200);
    }
    assertThat(UsersFile.of(folder.resolve("failed-once")).roles()).containsOnlyKeys("ada");
  }

  @Test
  void eachRouteNeedsItsRole() throws Exception {
    var users = UsersFile.of(folder);
    users.add("rita", Role.READER, "a:é");
    users.add("ada", Role.ADMIN, "secret");
    var options = new ServerOptions().users(users.path()).backups(folder);
    try (var web = new Web(new Served(Database.open(folder.resolve("db")), options))) {
      assertThat(web.raw("GET /health HTTP/1.0\r\nHost: kith.example\r\n\r\n")).endsWith("\"ok\"}");
      for (String path : List.of("/metrics", "/openapi.json", "/v1/schema", "/v1/procedures")) {
        assertFails(web.get(path), 401, "UNAUTHENTICATED", "Basic");
      }
      assertThat(web.call("count", "").headers().firstValue("WWW-Authenticate").orElseThrow())
          .startsWith("Basic realm=");
      for (String login : List.of("Basic !", "Basic cml0YQ==", "Basic cml0YTp4")) {
        try (Socket stranger =
            web.open(Web.head("echo", "Content-Length: 9000000", "Authorization: " + login))) {
          assertThat(Web.firstLine(stranger)).startsWith("HTTP/1.1 401");
        }
      }

      assertThat(web.as("rita", "a:é").call("count", "").statusCode()).isEqualTo(200);
      assertFails(web.call("add", "{\"id\":1}"), 403, "FORBIDDEN", "writer");
      assertFails(web.post("/v1/backups", "{\"name\":\"one\"}"), 403, "FORBIDDEN", "admin");
      assertFails(web.post("/v1/plugins/reload", ""), 403, "FORBIDDEN", "admin");

      assertThat(web.as("ada", "secret").post("/v1/backups", "{\"name\":\"one\"}").statusCode())
          .isEqualTo(200);
      assertThat(UsersFile.of(folder.resolve("one")).roles()).isEqualTo(users.roles());

      int status = 401;
      for (int guess = 0; guess < 50 && status == 401; guess++) {
        status = web.as("ada", "guess" + guess).get("/v1/schema").statusCode();
      }
      assertThat(status).isEqualTo(429);
    }
  }

  @Test
  void reloadTakesNewCodeOrChangesNothing() throws Exception {
    Path plugins = Files.createDirectory(folder.resolve("plugins"));
    Path jar = plugins.resolve("hello.jar");
    try (var web = new Web(new ServerOptions().plugins(plugins))) {
      assertFails(web.call("greet", ""), 404, "NOT_FOUND", "greet");
      for (String text : List.of("old", "new")) {
        build(jar, text);
        assertThat(web.post("/v1/plugins/reload", "").body()).contains("\"greet\"");
        assertThat(web.call("greet", "").body()).contains("\"" + text + "\"");
        assertThat(web.cypher("CALL greet()").body()).contains("\"" + text + "\"");
      }
      Files.writeString(jar, "no jar");
      assertFails(web.post("/v1/plugins/reload", ""), 422, "FAILED", "hello.jar");
      assertThat(web.call("greet", "").body()).contains("\"new\"");
    }
  }

  private void build(Path jar, String text) throws IOException {
    Path classes = folder.resolve(text);
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(services.resolve(ProcedureProvider.class.getName()), "Hello");
    Path source =
        Files.writeString(
            classes.resolve("Hello.java"),
            """
        import java.util.List;
        import org.kithdb.procedure.*;
        public class Hello implements ProcedureProvider {
          public record Row(String text) {}
          public List<Procedure<?, ?>> procedures() {
            return List.of(new Procedure.Read<>("greet", "", Nothing.class, Row.class,
                schema -> (tx, none) -> List.of(new Row("%s"))));
          }
        }
        """
                .formatted(text));
    run("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString());
    run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
