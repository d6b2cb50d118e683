package org.kithdb.internal.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.kithdb.Database;
import org.kithdb.internal.cli.InAContainer;

/** Commands that fill or replace a folder, when it is a container's volume. */
@EnabledOnOs(OS.LINUX)
class VolumeTest extends InAContainer {
  @Test
  void newVolumeCountsAsEmpty() throws IOException {
    Path data = volume("data");
    Path database = volume("db");

    kith("generate", data, "--scale", 0.001).succeeded();
    kith("load", database, data).succeeded();
    kith("load", database, data, "--replace").succeeded();
    kith("backup", database, volume("backup")).succeeded();
    kith("export", database, volume("export")).succeeded();
    Database.open(volume("new")).close();

    assertThat(database.resolve("lost+found")).isDirectory();
  }

  @Test
  void mountPointIsLoadedAndReplaced() throws Exception {
    assumeMounts();
    kith("generate", folder.resolve("data"), "--scale", 0.001).succeeded();

    String script =
        """
        mkdir db; mount -t tmpfs none db
        kith load db data
        kith load db data --replace
        kith info db
        """;

    assertThat(succeed(OWN_MOUNTS, Map.of(), script)).contains("Person");
  }
}
