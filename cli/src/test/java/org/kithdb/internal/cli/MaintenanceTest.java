package org.kithdb.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

class MaintenanceTest {
  @TempDir Path folder;
  private Path database;

  @BeforeEach
  void create() {
    database = folder.resolve("db");
    try (Database created = Database.open(database)) {
      created.update(
          tx -> {
            tx.declare(Nodes.of("N").key("id", Type.LONG), Edges.of("N", "LINK", "N"));
            Relation link = tx.schema().relation("N", "LINK", "N");
            tx.addEdge(link, tx.addNode(link.source(), 7), tx.addNode(link.source(), 8));
          });
    }
  }

  @Test
  void checkSaysWhatItChecked() {
    assertThat(kith("check", database, "--memory-limit=16M").succeeded())
        .containsPattern("Nodes, .* 2\\R")
        .containsPattern("both directions +1\\R")
        .contains("Checksums", "No faults as of commit 1.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"graph", "checkpoint"})
  void damagedFileIsNamedAndNeverBackedUp(String name) throws IOException {
    Path file = database.resolve(name);
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);

    assertThat(kith("check", database).failedWith(1)).contains(file.toString());
    kith("backup", database, folder.resolve("copy")).failedWith(1);
    assertThat(Database.exists(folder.resolve("copy"))).isFalse();
    assertThat(file).hasBinaryContent(bytes);
  }

  @Test
  void checkNamesAMissingFile() throws IOException {
    Files.delete(database.resolve("graph"));
    assertThat(kith("check", database).failedWith(1)).contains("graph");
  }

  @Test
  void neitherCommandCreatesADatabase() {
    Path absent = folder.resolve("absent");
    assertThat(kith("check", absent).failedWith(1)).contains("holds no database");
    kith("backup", absent, folder.resolve("copy")).failedWith(1);
    assertThat(folder.toFile().list()).containsExactly("db");
  }

  @Test
  void compactKeepsTheGraphAndNeverCreatesADatabase() {
    String before = kith("check", database).succeeded();
    assertThat(kith("compact", database).succeeded()).startsWith("Compacted " + database);
    assertThat(kith("check", database).succeeded()).isEqualTo(before);
    assertThat(kith("compact", folder.resolve("absent")).failedWith(1))
        .contains("holds no database");
    assertThat(folder.toFile().list()).containsExactly("db");
  }

  @Test
  void backupOpensAsTheSameGraph() {
    Path copy = folder.resolve("backups/today");
    assertThat(kith("backup", database, copy, "--memory-limit=16M").succeeded())
        .contains("commit 1");
    assertThat(kith("check", copy).succeeded()).isEqualTo(kith("check", database).succeeded());
    try (Database opened = Database.open(copy)) {
      int row = opened.read(tx -> tx.find(tx.schema().table("N"), 8));
      assertThat(row).isEqualTo(1);
    }
  }

  @Test
  void backupOverwritesNothing() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
    assertThat(kith("backup", database, folder).failedWith(1)).contains("not empty");
    assertThat(kith("backup", database, database).failedWith(1)).contains("not empty");
    assertThat(kith("backup", database, notes).failedWith(1)).contains("notes.txt");
    assertThat(notes).hasContent("mine");
    kith("check", database).succeeded();
  }

  @ParameterizedTest
  @CsvSource({
    "1024K,1048576",
    "512M,536870912",
    "2g,2147483648",
    "1.5GiB,1610612736",
    "1 TB,1099511627776"
  })
  void sizesCountInPowersOfTwo(String size, long bytes) {
    assertThat(new MemoryLimitOption.Size().convert(size)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"512", "", "-1G", "1,5G", "2X", "0M", "1023K"})
  void unclearOrTinyMemoryLimitIsWrongUsage(String size) {
    assertThat(kith("check", database, "--memory-limit=" + size).failedWith(2))
        .contains("--memory-limit");
  }
}
