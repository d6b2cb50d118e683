package org.kithdb.internal.cli.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.client.ClientOptions;
import org.kithdb.client.KithClient;
import org.kithdb.internal.cli.Kith;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Role;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServeCommandTest {
  @TempDir Path folder;

  @Test
  void serverFollowsItsUsersAndStopsCleanlyOnSigterm() throws Exception {
    Path db = folder.resolve("db");
    Database.open(db).close();
    Path config = Files.writeString(folder.resolve("server.yaml"), "port: 1");
    Process server = start("serve", db, "--config", config, "--port", 0);
    try {
      String line = server.inputReader().readLine();
      String url = line.substring(line.indexOf("http://"));
      assertThat(url).doesNotEndWith(":1");
      assertThat(server.inputReader().readLine()).contains("bolt://").doesNotEndWith(":7687");
      KithClient.connect(url).close();

      Process add = start("user", "add", db, "ann", "--role", "reader");
      try (Writer input = add.outputWriter()) {
        input.write("open sesame\n");
      }
      assertThat(add.waitFor()).isZero();
      ClientOptions ann = ClientOptions.defaults().withUser("ann", "open sesame");
      KithClient.connect(url, ann).close();
      assertThatThrownBy(() -> KithClient.connect(url)).hasMessageContaining("needs a user");
      assertThatThrownBy(() -> KithClient.connect(url, ann.withUser("ann", "shut sesame")))
          .hasMessageContaining("wrong");

      server.toHandle().destroy();
      assertThat(server.waitFor()).isZero();
      assertThat(server.errorReader().lines())
          .satisfiesExactly(
              read -> assertThat(read).contains("INFO Read the users"),
              failed -> assertThat(failed).contains("WARN A login").doesNotContain("sesame"));
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  @Test
  void newFolderGetsADatabaseOnlyOnRequest() throws Exception {
    Path db = folder.resolve("db");
    Process refused = start("serve", db, "--port", 0);
    assertThat(refused.errorReader().readLine()).contains("holds no database", "--create");
    assertThat(refused.waitFor()).isOne();
    assertThat(kith("serve", db, "--create", "--read-only").failedWith(2)).contains("--read-only");
    assertThat(db).doesNotExist();

    Process server = start("serve", db, "--port", 0, "--create");
    try {
      assertThat(server.inputReader().readLine()).startsWith("Serving");
      assertThat(Database.exists(db)).isTrue();
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  @Test
  void usersOutliveABackup() {
    Path db = folder.resolve("db");
    Database.open(db).close();
    UsersFile.of(db).add("ann", Role.ADMIN, "sesame");
    Path copy = folder.resolve("copy");
    kith("backup", db, copy).succeeded();

    assertThat(kith("user", "list", copy).succeeded()).contains("ann", "admin");
    assertThat(kith("user", "remove", copy, "anne").failedWith(1)).contains("Did you mean ann?");
    assertThat(kith("user", "remove", copy, "ann").succeeded()).contains("No users are left");
    assertThat(kith("user", "list", folder).failedWith(1)).contains("holds no database");
  }

  private static Process start(Object... arguments) throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of(System.getProperty("kith.root"), "config", "jvm.options"),
                "-cp",
                System.getProperty("java.class.path"),
                Kith.class.getName()));
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    return new ProcessBuilder(command).start();
  }
}
