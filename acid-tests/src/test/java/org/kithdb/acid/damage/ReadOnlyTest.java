package org.kithdb.acid.damage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.acid.crash.ChildJvm;
import org.kithdb.acid.fault.Script;
import org.kithdb.client.ErrorCode;
import org.kithdb.client.KithClient;
import org.kithdb.error.DatabaseInUseException;
import org.kithdb.error.ReadOnlyException;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.schema.Nodes;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReadOnlyTest {
  private static final Options READ_ONLY = Options.defaults().withReadOnly(true);

  @TempDir Path folder;

  /** Prints what comes of opening a database for reading, and then for writing. */
  static final class Opener {
    private Opener() {}

    static void main(String[] arguments) {
      for (Options options : new Options[] {READ_ONLY, Options.defaults()}) {
        try (Database database = Database.open(Path.of(arguments[0]), options)) {
          System.out.print("commit " + database.read(ReadTx::commitNumber) + ";");
        } catch (DatabaseInUseException _) {
          System.out.print("in use;");
        }
      }
    }
  }

  /** Commits 3 and 4 are only in the log, and there is no file {@code lock}. */
  @BeforeEach
  void leaveAKilledDatabase() throws IOException {
    var disk = new SimulatedDisk();
    try (Database database = Databases.open(disk, Options.defaults())) {
      Script.advance(database, 2);
      database.checkpoint();
      Script.advance(database, 4);
      for (String name : disk.list()) {
        Files.write(folder.resolve(name), disk.content(name));
      }
    }
  }

  @Test
  void readsTheLogRefusesEveryWriteAndChangesNothing() throws IOException {
    Map<String, String> before = fingerprint();
    try (Database database = Database.open(folder, READ_ONLY)) {
      Script.assertPrefix(database, 4, 4);
      assertThatThrownBy(() -> database.declare(Nodes.of("More")))
          .isInstanceOf(ReadOnlyException.class)
          .hasMessageContaining("open read-only");
      assertThatThrownBy(database::beginWrite).isInstanceOf(ReadOnlyException.class);
      assertThatThrownBy(database.writeAsync(_ -> 0)::join)
          .hasCauseInstanceOf(ReadOnlyException.class);
      database.checkpoint();
      assertThat(database.check().faults()).isEmpty();
      assertThat(database.writeFailure()).isEmpty();
      assertThat(database.folder()).contains(folder);
    }
    assertThat(fingerprint()).isEqualTo(before);
  }

  @Test
  void absentDatabaseIsNotCreated() {
    Path absent = folder.resolve("absent");
    assertThatThrownBy(() -> Database.open(absent, READ_ONLY))
        .hasMessageContaining("holds no database");
    assertThat(absent).doesNotExist();
  }

  @Test
  void readersShareTheFolderAndKeepWritersOutUntilTheLastHasLeft() throws Exception {
    try (var _ = Database.open(folder, READ_ONLY)) {
      Database.open(folder, READ_ONLY).close();
      assertThatThrownBy(() -> Database.open(folder)).isInstanceOf(DatabaseInUseException.class);
      assertThat(openInAnotherProcess()).isEqualTo("commit 4;in use;");
    }
    try (var _ = Database.open(folder)) {
      assertThatThrownBy(() -> Database.open(folder, READ_ONLY))
          .isInstanceOf(DatabaseInUseException.class);
      assertThat(openInAnotherProcess()).isEqualTo("in use;in use;");
    }
  }

  @Test
  void serverIsHealthyReadsAndForbidsWrites() throws Exception {
    try (Database database = Database.open(folder, READ_ONLY);
        Server server = Server.start(database, new ServerOptions().port(0).withoutBolt());
        KithClient client = KithClient.connect(server.url());
        HttpClient http = HttpClient.newHttpClient()) {
      var health = HttpRequest.newBuilder(URI.create(server.url() + "/health")).build();
      assertThat(http.send(health, HttpResponse.BodyHandlers.ofString()).body()).contains("ok");
      assertThat(cypher(http, server, "MATCH (n) RETURN count(n)").statusCode()).isEqualTo(200);
      assertThat(cypher(http, server, "CREATE (:A)").body()).contains("FORBIDDEN", "read-only");
      assertThatThrownBy(client::beginWrite)
          .hasFieldOrPropertyWithValue("code", ErrorCode.FORBIDDEN);
    }
  }

  private static HttpResponse<String> cypher(HttpClient http, Server server, String query)
      throws Exception {
    return http.send(
        HttpRequest.newBuilder(URI.create(server.url() + "/v1/cypher"))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString("{\"query\": \"" + query + "\"}"))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private String openInAnotherProcess() throws Exception {
    Process child = ChildJvm.start(Opener.class, folder);
    try (BufferedReader output = child.inputReader()) {
      String line = output.readLine();
      assertThat(child.waitFor()).isZero();
      return line;
    } finally {
      child.destroyForcibly();
    }
  }

  private Map<String, String> fingerprint() throws IOException {
    var prints = new TreeMap<String, String>();
    for (String name : new LocalDisk(folder).list()) {
      Path file = folder.resolve(name);
      prints.put(
          name, Arrays.hashCode(Files.readAllBytes(file)) + " " + Files.getLastModifiedTime(file));
    }
    return prints;
  }
}
