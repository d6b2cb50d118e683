package org.kithdb.internal.loader.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.kithdb.Database;
import org.kithdb.loader.Import;

class ImportSizeTest extends Imports {
  private static final int CITIES = 20_000;

  @Test
  @EnabledOnOs(OS.LINUX)
  void aLoadUnderAMemoryLimitGivesTheSameGraphAndLeavesNoFileBehind() throws IOException {
    var random = new Random(7);
    Path roads =
        rows(
            "roads.csv",
            "from,to,km",
            400_000,
            i -> random.nextInt(CITIES) + "," + random.nextInt(CITIES) + "," + i);
    Import job = cities(0, CITIES, 200).edges("ROAD", "City", "City", roads);

    job.into(folder.resolve("free"));
    job.memoryLimit(1 << 20).into(folder.resolve("limited"));

    assertThat(folder.resolve("limited").toFile().list())
        .containsExactlyInAnyOrder(folder.resolve("free").toFile().list());
    try (Database free = Database.open(folder.resolve("free"));
        Database limited = Database.open(folder.resolve("limited"))) {
      assertThat(limited.footprint().graphBytes()).isGreaterThan(16 << 20);
      assertThat(limited.check().faults()).isEmpty();
      assertThat(dump(limited).equals(dump(free))).isTrue();
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aLoadUnderAMemoryLimitThatFailsLeavesNothing() throws IOException {
    Path roads = file("roads.csv", "from,to\n1,-7\n");
    Import job = cities(0, CITIES, 200).edges("ROAD", "City", "City", roads);

    assertThat(refusal(job.memoryLimit(1 << 20))).contains("no City has id -7");
  }

  @Test
  void aLargeImportIntoADatabaseBypassesTheLogAndIsStillAllOrNothing() throws IOException {
    Path db = folder.resolve("db");
    cities(0, 1, 10).into(db);
    Import large = cities(1, 700, 100_000);
    Import spoilt =
        cities(1, 700, 100_000).edges("ROAD", "City", "City", file("r.csv", "from,to\n1,-7\n"));

    try (Database open = Database.open(db)) {
      assertThatThrownBy(() -> spoilt.into(open)).hasMessageContaining("no City has id -7");
      assertThat(dump(open)).hasSize(1);
      large.into(open);

      assertThat(db.toFile().listFiles((_, name) -> name.startsWith("log")))
          .isNotEmpty()
          .allMatch(log -> log.length() < 16 << 20);
    }
    try (Database reopened = Database.open(db)) {
      assertThat(reopened.<Long>read(tx -> tx.nodes("City").count())).isEqualTo(701);
      assertThat(reopened.check().faults()).isEmpty();
    }
  }

  private Import cities(int first, int count, int noteLength) throws IOException {
    String note = "x".repeat(noteLength);
    return new Import()
        .nodes("City", rows("cities.csv", "id,note", count, i -> (first + i) + "," + note + i));
  }

  private Path rows(String name, String header, int count, IntFunction<String> row)
      throws IOException {
    Stream<String> lines =
        Stream.concat(Stream.of(header), IntStream.range(0, count).mapToObj(row));
    return Files.write(folder.resolve(name), lines.toList());
  }
}
