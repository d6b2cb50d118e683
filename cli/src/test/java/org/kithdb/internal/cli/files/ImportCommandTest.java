package org.kithdb.internal.cli.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
  @TempDir Path folder;
  private Path db;
  private String nodes;
  private String edges;

  @BeforeEach
  void writeFiles() throws IOException {
    db = folder.resolve("db");
    nodes = "City=" + Files.writeString(folder.resolve("a, b=c.csv"), "id,zip\n1,007\n2,008\n");
    edges = "ROAD=City,City," + Files.writeString(folder.resolve("r.csv"), "a,b\n1,2\n2,77\n");
  }

  @Test
  void folderIsNoSchema(@TempDir Path exported) {
    assertThat(kith("import", exported.resolve("db"), "--schema", exported).failedWith(1))
        .contains(exported + " is a folder");
  }

  @Test
  void printsTheTypesAndCountsTheSkippedRows() {
    String out =
        kith("import", db, "--nodes", nodes, "--edges", edges, "--skip-bad-rows").succeeded();

    assertThat(out)
        .contains("id LONG (key), zip STRING", "Skipped 1 bad row", "2 nodes and 1 edge");
    assertThat(folder.resolve("db-bad-rows.txt")).content().contains("r.csv:3", "\n2,77");
  }

  @Test
  void theMemoryLimitHoldsForAnImportIntoADatabase() throws IOException {
    kith("import", db, "--nodes", nodes).succeeded();
    Path large =
        Files.writeString(folder.resolve("large.csv"), "id,zip\n3," + "x".repeat(4 << 20) + "\n");

    assertThat(kith("import", db, "--nodes", "City=" + large, "--memory-limit=1M").failedWith(1))
        .contains("memory limit");
  }

  @Test
  void aBadRowLeavesNoDatabase() {
    assertThat(kith("import", db, "--nodes", nodes, "--edges", edges).failedWith(1))
        .contains("r.csv:3: no City has id 77");
    assertThat(db).doesNotExist();
  }

  @Test
  void wrongUsageSaysWhatToWrite() {
    assertThat(kith("import", db).failedWith(2)).contains("--nodes");
    assertThat(kith("import", db, "--nodes", "City=").failedWith(2)).contains("LABEL=FILE");
    assertThat(kith("import", db, "--nodes", "City=absent.csv").failedWith(1))
        .contains("absent.csv");
  }
}
