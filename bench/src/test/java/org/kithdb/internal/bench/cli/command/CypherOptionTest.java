package org.kithdb.internal.bench.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
