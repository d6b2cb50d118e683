package org.kithdb.internal.index;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

class StringIndexTest {
  private static final Index INDEX = new Index("N", "v");

  /** Enough to fill many pages. */
  private static final List<String> MANY = IntStream.range(0, 9000).mapToObj(i -> "w" + i).toList();

  @TempDir Path folder;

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
  void wordsThatComeAndGoNeverHideThoseThatStay() {
    try (Database db = indexed()) {
      add(db, List.of("first"));
      for (int round = 0; round < 8; round++) {
        String prefix = "round" + round;
        List<String> words = MANY.stream().limit(500).map(prefix::concat).toList();
        add(db, words);
        assertThat(words).allMatch(word -> count(db, word) == 1);
        db.update(tx -> words.forEach(w -> tx.delete(tx.findNode("N", "v", w).orElseThrow())));
        reclaim(db);
        assertThat(words).allMatch(word -> count(db, word) == 0);
      }
      assertThat(count(db, "first")).isOne();
      assertThat(db.check().faults()).isEmpty();
    }
  }

  @Test
  void indexWorksUnderAChildClassLoaderOnABareRuntime() throws Exception {
    List<String> bare = List.of("--enable-native-access=ALL-UNNAMED", "--limit-modules=java.base");

    assertThat(run(Container.class, bare))
        .containsExactly("found: 1", "twin refused", "found during shutdown: 1");
    assertThat(folder.resolve("errors")).isEmptyFile();
  }

  /** Loads the application apart from its own class path, as Spring Boot's launcher does. */
  static final class Container {
    private Container() {}

    static void main() throws Exception {
      var jars = new ArrayList<URL>();
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        jars.add(Path.of(entry).toUri().toURL());
      }
      var child = new URLClassLoader(jars.toArray(URL[]::new), null);
      ((Runnable) child.loadClass(Application.class.getName()).getConstructor().newInstance())
          .run();
    }
  }

  public static final class Application implements Runnable {
    @Override
    public void run() {
      Database db = Database.inMemory();
      db.declare(Nodes.of("N").property("v", Type.STRING), new Unique("N", "v"));
      add(db, List.of("first"));
      System.out.println("found: " + count(db, "first"));
      try {
        add(db, List.of("first"));
      } catch (ConstraintException expected) {
        System.out.println("twin refused");
      }
      Runnable last =
          () -> {
            add(db, MANY);
            System.out.println("found during shutdown: " + count(db, "first"));
            db.close();
          };
      Runtime.getRuntime().addShutdownHook(new Thread(last));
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
