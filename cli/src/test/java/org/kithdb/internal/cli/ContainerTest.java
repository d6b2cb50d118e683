package org.kithdb.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.Database;
import org.kithdb.error.LimitException;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

/** The command among what a container brings: volumes, limits and options for the JVM. */
@EnabledOnOs(OS.LINUX)
class ContainerTest extends InAContainer {
  @Test
  void sparseDatabaseOnAFullTmpfsCanBeRead() throws Exception {
    assumeMounts();
    try (Database database = Database.open(folder.resolve("original"))) {
      database.update(
          tx -> {
            tx.declare(Nodes.of("Note").property("text", Type.STRING));
            var notes = tx.schema().table("Note");
            tx.set(notes.property("text"), tx.addNode(notes), "\0".repeat(100_000));
          });
    }

    String script =
        """
        mkdir db; mount -t tmpfs -o size=8m none db
        cp original/* db; cp --sparse=always original/graph db; cp --sparse=never original/log-1 db
        cat /dev/zero >db/filler || true
        kith cypher db 'MATCH (n:Note) RETURN size(n.text)'
        """;

    assertThat(succeed(OWN_MOUNTS, Map.of(), script)).contains("100000");
  }

  @Test
  void limitOnDataLeavesTheGraphAllThatJavaDoesNotTake() throws Exception {
    try (Database database = Database.open(folder.resolve("db"))) {
      database.update(tx -> tx.declare(Nodes.of("Note").property("text", Type.STRING)));
      var notes = database.schema().table("Note");
      String text = "x".repeat(1 << 20);
      for (int i = 0; i < 70; i++) {
        database.update(tx -> tx.set(notes.property("text"), tx.addNode(notes), text));
      }
    }

    String script = "ulimit -d 500000; kith cypher db 'MATCH (n:Note) RETURN count(n)'";

    assertThat(succeed(List.of(), Map.of(), script)).contains("70");
  }

  /** Writes until a transaction is refused, and prints how many succeeded and how many show. */
  static final class Filler {
    private Filler() {}

    static void main() {
      try (Database database = Database.inMemory()) {
        database.update(tx -> tx.declare(Nodes.of("Note").property("text", Type.STRING)));
        var notes = database.schema().table("Note");
        String text = "x".repeat(1 << 20);
        int written = 0;
        try {
          for (; written < 1000; written++) {
            database.update(tx -> tx.set(notes.property("text"), tx.addNode(notes), text));
          }
        } catch (LimitException e) {
          long found = database.read(tx -> tx.count(notes));
          System.out.println(e.getMessage() + " Lost or extra: " + (found - written));
        }
      }
    }
  }

  @Test
  void transactionPastTheLimitOnDataChangesNothing() throws Exception {
    String script =
        """
        ulimit -d 300000
        "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -Xms32m -Xmx32m -XX:+UseSerialGC '%s'
        """
            .formatted(Filler.class.getName());

    assertThat(succeed(List.of(), Map.of(), script)).contains("refused to commit", "extra: 0");
  }

  @ParameterizedTest
  @CsvSource({
    "KITH_OPTS, -Xmx1g, UseParallelGC, true",
    "KITH_OPTS, -XX:+UseZGC, UseZGC, false",
    "KITH_OPTS, '-Xmx1g\n-XX:+UseSerialGC', UseSerialGC, false",
    "KITH_OPTS, @options, UseG1GC, false",
    "KITH_OPTS, -Xmx32m, UseParallelGC, false",
    "JAVA_TOOL_OPTIONS, -XX:+UseG1GC, UseG1GC, false",
    "JDK_JAVA_OPTIONS, -XX:NewRatio=3, UseParallelGC, false"
  })
  void usersOptionsWinOverTheDefaults(
      String variable, String value, String collector, boolean keepsNursery) throws Exception {
    Files.writeString(folder.resolve("options"), "-XX:+UseG1GC\n");
    String script =
        """
        KITH_OPTS="$KITH_OPTS -XX:+PrintCommandLineFlags -XshowSettings:properties -version" \\
          "$ROOT/config/launch" lib
        """;

    String output = succeed(List.of(), Map.of(variable, value), script);

    assertThat(output)
        .contains("-XX:+" + collector, "= yyyy-MM-dd'T'HH")
        .doesNotContain("[warning]");
    assertThat(output.contains("MaxNewSize=" + (48 << 20))).isEqualTo(keepsNursery);
  }
}
