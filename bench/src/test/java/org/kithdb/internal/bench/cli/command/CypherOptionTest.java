package org.kithdb.internal.bench.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;

class CypherOptionTest {
  @TempDir static Path data;
  @TempDir Path folder;

  @BeforeAll
  static void generate() {
    kith("generate", data, "--scale", 0.005).succeeded();
  }

  @Test
  void answersTimedInCypherValidateInBothLanguages() {
    Path answers = folder.resolve("answers.csv");
    assertThat(
            kith(
                    "bench",
                    "reads",
                    data,
                    "--cypher",
                    "--rows",
                    2,
                    "--warmup",
                    0,
                    "--seconds",
                    0,
                    "--answers",
                    answers)
                .succeeded())
        .contains("IC14", "ran as Cypher");
    assertThat(kith("validate", data, "--file", answers).succeeded())
        .contains("PASS")
        .doesNotContain("Cypher");
    assertThat(kith("validate", data, "--file", answers, "--cypher").succeeded())
        .contains("PASS", "ran as Cypher");
  }

  @Test
  void mixRecordsTheLanguageOfItsTarget() throws IOException {
    Path json = folder.resolve("mix.json");
    kith("bench", "interactive", data, "--cypher", "--warmup", 0, "--seconds", 0.5, "--json", json)
        .succeeded();
    assertThat(Files.readString(json)).containsPattern("(?i)\"language\" ?: \"cypher\"");
  }

  @Test
  void keysAloneGiveTheAnswersThatJavaGivesWithDerivedData() {
    Path answers = folder.resolve("answers.csv");
    kith("bench", "reads", data, "--rows", 2, "--warmup", 0, "--seconds", 0, "--answers", answers)
        .succeeded();
    assertThat(kith("validate", data, "--file", answers, "--no-derived").succeeded())
        .contains("PASS", "ran as Cypher statements, with keys only");
  }

  @Test
  void readsWithoutDerivedDataImplyCypherAndSaySo() throws IOException {
    Path json = folder.resolve("reads.json");
    kith(
            "bench",
            "reads",
            data,
            "--no-derived",
            "--rows",
            1,
            "--warmup",
            0,
            "--seconds",
            0,
            "--json",
            json)
        .succeeded();
    assertThat(Files.readString(json))
        .containsPattern("(?i)\"language\" ?: \"cypher\"")
        .containsPattern("(?i)\"indexing\" ?: \"keys_only\"");
  }

  @Test
  void loadWithoutDerivedDataDeclaresOnlyTablesAndRelations() {
    Path database = folder.resolve("db");
    kith("load", database, data, "--no-derived").succeeded();
    try (Database db = Database.open(database)) {
      assertThat(db.schema().declarations())
          .isNotEmpty()
          .allMatch(it -> it instanceof Nodes || it instanceof Edges);
    }
    assertThat(kith("call", database, "is2", "personId=1").failedWith(1))
        .contains("is2 needs an SNB database made by kith load, without --no-derived.");
  }

  @Test
  void storageIsMeasuredWithoutDerivedData() {
    assertThat(
            kith(
                    "bench",
                    "storage",
                    data,
                    "--no-derived",
                    "--only",
                    "recovery,snapshot",
                    "--updates",
                    500,
                    "--seconds",
                    0.2)
                .succeeded())
        .contains("Replay");
  }

  @Test
  void whatNeedsDerivedDataRefusesToGoWithout() {
    assertThat(kith("load", folder.resolve("db"), data, "--bi", "--no-derived").failedWith(2))
        .contains("Give one of them");
    assertThat(kith("bench", "server", data, "--no-derived").failedWith(2))
        .contains("need derived data");
  }
}
