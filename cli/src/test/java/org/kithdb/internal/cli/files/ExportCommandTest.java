package org.kithdb.internal.cli.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;

class ExportCommandTest {
  @TempDir Path folder;
  private Path database;

  @BeforeEach
  void create() {
    database = folder.resolve("db");
    try (Database created = Database.open(database)) {
      created.update(
          tx ->
              tx.createEdge(
                  tx.createNode("City", Map.of("name", "Lyon")),
                  "ROAD",
                  tx.createNode("City", Map.of("name", "Nice"))));
    }
  }

  @Test
  void writesTheChosenFormatOnce() {
    Path out = folder.resolve("out");

    assertThat(kith("export", database, out, "--format", "jsonl").succeeded()).contains("2 nodes");
    assertThat(out.resolve("City.jsonl")).content().contains("\"name\":\"Lyon\"");
    assertThat(kith("export", database, out).failedWith(1)).contains("not an empty folder");
  }

  @Test
  void neverWritesIntoTheDatabase() {
    assertThat(kith("export", database, database.resolve("out")).failedWith(2)).contains("inside");
  }

  @Test
  void neverCreatesADatabase() {
    Path absent = folder.resolve("absent");

    assertThat(kith("export", absent, folder.resolve("out")).failedWith(1)).contains("no database");
    assertThat(absent).doesNotExist();
  }
}
