package org.kithdb.internal.derived;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.openhft.chronicle.core.OS;
import net.openhft.chronicle.core.io.BackgroundResourceReleaser;
import net.openhft.chronicle.core.shutdown.PriorityHook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

/** What the text index assumes of Chronicle Map and of Agrona's maps. */
class TextIndexTest {
  private static final Index INDEX = new Index("N", "v");

  /** Enough to outgrow a map several times. */
  private static final List<String> MANY = IntStream.range(0, 9000).mapToObj(i -> "w" + i).toList();

  @TempDir Path folder;

  @Test
  void hashCodesThatCollideOrStandForNothingElsewhereAreFound() {
    List<String> words = List.of("", "\u1227mwq\u007f", "polygenelubricants", "Aa", "BB");
    assertThat(words.stream().map(String::hashCode))
        .containsExactly(0, -1, Integer.MIN_VALUE, 2112, 2112);
    try (Database db = Database.inMemory()) {
      add(db, words);
      db.declare(INDEX);
      add(db, words);
      words.forEach(word -> assertThat(count(db, word)).isEqualTo(2));
      assertThat(db.check().faults()).isEmpty();
    }
  }

  @Test
  void snapshotKeepsItsIndexThroughGrowthAndDrops() {
    try (Database db = indexed()) {
      add(db, List.of("first"));
      try (OpenReadTx oldest = db.beginRead();
          OpenWriteTx undone = db.beginWrite()) {
        undone.declare(new Drop(INDEX.name()));
        undone.rollback();
        add(db, MANY);
        try (OpenReadTx snapshot = db.beginRead()) {
          db.declare(new Drop(INDEX.name()));
          assertThat(count(oldest, "first")).isOne();
          assertThat(count(oldest, "w0")).isZero();
          oldest.close();
          reclaim(db);
          assertThat(MANY).allMatch(word -> count(snapshot, word) == 1);
        }
      }
    }
  }

  @Test
  void embeddedIndexLeavesTheHostProgramAlone() throws Exception {
    Files.writeString(folder.resolve("system.properties"), "stray=read");
    Path config = Path.of(System.getProperty("kith.root"), "config", "jvm.options");
    var options = new ArrayList<>(Files.readAllLines(config));
    options.removeIf(line -> !line.startsWith("--"));
    options.add("-Xlog:class+load:file=classes");

    assertThat(run(Host.class, options))
        .containsExactly(
            "stray property: null",
            "bytes left by a drop: 0",
            "bytes left by a close: 0",
            "found during shutdown: 1");
    assertThat(Files.readString(folder.resolve("classes")))
        .contains(" net.openhft.chronicle.map.ChronicleMap ")
        .doesNotContain(
            " java.net.Socket ", " java.net.DatagramSocket ", " net.openhft.chronicle.analytics.");
  }

  @Test
  void missingOptionsAreNamedAndNothingIsWritten() throws Exception {
    List<String> output = run(Refused.class, List.of());

    assertThat(output.getFirst()).contains("A text index needs", "full JDK", "config/jvm.options");
    assertThat(output.getLast()).isEqualTo("nodes: 0");
  }

  static final class Host {
    private Host() {}

    static void main() {
      try (Database db = indexed()) {
        add(db, List.of("first"));
        System.out.println("stray property: " + System.getProperty("stray"));
      }
      long idle = nativeBytes();
      try (Database db = indexed()) {
        add(db, MANY);
        db.declare(new Drop(INDEX.name()));
        reclaim(db);
        System.out.println("bytes left by a drop: " + (nativeBytes() - idle));
      }
      try (Database db = indexed();
          OpenReadTx _ = db.beginRead()) {
        add(db, MANY);
      }
      System.out.println("bytes left by a close: " + (nativeBytes() - idle));

      Database db = indexed();
      add(db, List.of("first"));
      // After all of Chronicle's own hooks, which is as late as a program's hook can run.
      PriorityHook.add(
          Integer.MAX_VALUE,
          () -> {
            add(db, MANY);
            System.out.println("found during shutdown: " + count(db, "first"));
            db.close();
          });
    }

    private static long nativeBytes() {
      BackgroundResourceReleaser.releasePendingResources();
      return OS.memory().nativeMemoryUsed();
    }
  }

  static final class Refused {
    private Refused() {}

    static void main() {
      try (Database db = indexed()) {
        try {
          add(db, List.of("first"));
        } catch (KithException e) {
          System.out.println(e.getMessage());
        }
        System.out.println("nodes: " + db.read(tx -> tx.count(tx.schema().table("N"))));
      }
    }
  }

  private List<String> run(Class<?> program, List<String> options) throws Exception {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
    Path output = folder.resolve("output");
    Path errors = folder.resolve("errors");
    Process java =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile())
            .start();
    try {
      assertThat(java.waitFor(2, MINUTES)).isTrue();
    } finally {
      java.destroyForcibly();
    }
    assertThat(java.exitValue()).as(Files.readString(errors)).isZero();
    return Files.readAllLines(output);
  }

  private static Database indexed() {
    Database db = Database.inMemory();
    db.declare(Nodes.of("N").property("v", Type.STRING), INDEX);
    return db;
  }

  private static void add(Database db, List<String> words) {
    db.declare(Nodes.of("N").property("v", Type.STRING));
    db.update(tx -> words.forEach(word -> tx.createNode("N", Map.of("v", word))));
  }

  /** The writer frees what readers have left once in so many turns. */
  private static void reclaim(Database db) {
    for (int turn = 0; turn < 100; turn++) {
      db.update(_ -> {});
    }
  }

  private static int count(Database db, String word) {
    return db.read(tx -> count(tx, word));
  }

  private static int count(ReadTx tx, String word) {
    return tx.findNodes("N", "v", word).size();
  }
}
