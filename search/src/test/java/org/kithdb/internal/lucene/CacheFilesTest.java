package org.kithdb.internal.lucene;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.Hit;
import org.kithdb.OpenReadTx;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.graph.IndexSearch;
import org.kithdb.schema.Drop;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.VectorIndex;

/** Lucene's files are only a cache, whatever happens to them. */
class CacheFilesTest {
  private static final int DOCUMENTS = 300;
  private static final String SECRET = "qzxsecretword";

  @TempDir Path folder;
  private Path home;

  @BeforeEach
  void fill() {
    home = folder.resolve("graph");
    fill(home, "word");
  }

  private static void fill(Path home, String stem) {
    try (Database db = Database.open(home)) {
      db.declare(
          FullTextIndex.nodes("text", "Doc", "body"), VectorIndex.nodes("vectors", "Doc", "v", 2));
      db.update(
          tx -> {
            for (long n = 0; n < DOCUMENTS; n++) {
              tx.createNode("Doc", Map.of("n", n, "body", "all " + stem + n, "v", direction(n)));
            }
          });
      await(db);
    }
  }

  @Test
  void soundFilesAreKept() throws IOException {
    Map<Path, String> before = contents(cache());
    assertRight(Options.defaults());
    assertThat(contents(cache())).isNotEmpty().isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"deleted", "cut", "flipped"})
  void anyFileMayBeDamaged(String damage) throws IOException {
    Map<Path, String> sound = contents(cache());
    for (Path file : sound.keySet()) {
      switch (damage) {
        case "deleted" -> Files.delete(file);
        case "cut" -> Files.writeString(file, sound.get(file).substring(0, 20), ISO_8859_1);
        default -> flip(file);
      }
      assertRight(Options.defaults());
      FileUtils.deleteDirectory(cache().toFile());
      for (var entry : sound.entrySet()) {
        FileUtils.write(entry.getKey().toFile(), entry.getValue(), ISO_8859_1);
      }
    }
  }

  @Test
  void filesOfAnotherHistoryAreCorrected() throws IOException {
    fill(folder.resolve("other"), "other");
    FileUtils.deleteDirectory(cache().toFile());
    FileUtils.copyDirectory(folder.resolve("other/search.cache").toFile(), cache().toFile());
    assertRight(Options.defaults());
  }

  @Test
  void readOnlyDatabaseChangesNoByte() throws IOException {
    for (int round = 0; round < 3; round++) {
      Map<Path, String> before = contents(home);
      assertRight(Options.defaults().withReadOnly(true));
      assertThat(contents(home)).isEqualTo(before);
      if (round == 0) {
        flip(largestCachedFile());
      } else {
        FileUtils.deleteDirectory(cache().toFile());
      }
    }
  }

  @Test
  void checkFindsDamageInUseAndMendsIt() throws IOException {
    try (Database db = Database.open(home)) {
      await(db);
      flip(largestCachedFile());
      assertThat(db.check().faults()).singleElement().asString().contains("cache is damaged");
      await(db);
      assertRight(db);
    }
  }

  @Test
  void filesMayBeDeletedInUse() throws IOException {
    try (Database db = Database.open(home)) {
      await(db);
      FileUtils.deleteDirectory(cache().toFile());
      db.update(tx -> tx.createNode("Doc", Map.of("n", -1L, "body", "late")));
      await(db);
      assertThat(numbers(db, tx -> tx.searchText("text", "late", 9))).containsExactly(-1L);
      assertRight(db);
    }
  }

  @Test
  void cacheThatCannotBeWrittenMovesToMemory() throws IOException {
    FileUtils.deleteDirectory(cache().toFile());
    Files.writeString(cache(), "in the way");
    assertRight(Options.defaults());
  }

  @Test
  void deletedTextIsInNoBackupAndGoesWithACompaction() throws IOException {
    Path backup = folder.resolve("backup");
    try (Database db = Database.open(home)) {
      db.update(tx -> tx.createNode("Doc", Map.of("n", -1L, "body", SECRET)));
      db.update(tx -> tx.createNode("Doc", Map.of("n", -2L, "body", "kept")));
      db.update(
          tx -> IntStream.range(0, 20).forEach(i -> tx.createNode("Doc", Map.of("body", "" + i))));
      await(db);
    }
    assertThat(contents(cache()).values()).anyMatch(bytes -> bytes.contains(SECRET));
    try (Database db = Database.open(home)) {
      db.update(tx -> tx.delete(tx.findNode("Doc", "n", -1L).orElseThrow()));
      db.backup(backup);
    }
    Database.compact(home);
    for (Path copy : List.of(home, backup)) {
      assertThat(contents(copy).values()).noneMatch(bytes -> bytes.contains(SECRET));
      try (Database db = Database.open(copy)) {
        assertRight(db);
      }
    }
  }

  @Test
  void droppedIndexLeavesNoFiles() throws IOException {
    try (Database db = Database.open(home);
        OpenReadTx before = db.beginRead()) {
      db.declare(new Drop("text"), new Drop("vectors"));
      assertThat(before.searchText("text", "word7", 9)).hasSize(1);
    }
    assertThat(contents(cache())).isEmpty();
  }

  @Test
  void withoutTheModuleNothingIsLost() throws Exception {
    var urls = new ArrayList<URL>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    try (var loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          public Enumeration<URL> getResources(String name) throws IOException {
            return name.endsWith("SearchProvider")
                ? Collections.emptyEnumeration()
                : super.getResources(name);
          }
        }) {
      Object refusals =
          loader
              .loadClass(WithoutModule.class.getName())
              .getMethod("run", Path.class)
              .invoke(null, home);
      assertThat((List<?>) refusals)
          .hasSize(2)
          .allMatch(it -> it.toString().contains("org.kithdb:kith-search"));
    }
    try (Database db = Database.open(home)) {
      assertRight(db);
      assertThat(numbers(db, tx -> tx.searchText("text", "unseen", 9))).containsExactly(-1L);
    }
  }

  /** Runs in a class loader that cannot find the module. */
  public static final class WithoutModule {
    private WithoutModule() {}

    public static List<String> run(Path home) {
      var refusals = new ArrayList<String>();
      try (Database db = Database.open(home)) {
        db.update(tx -> tx.createNode("Doc", Map.of("n", -1L, "body", "unseen")));
        db.declare(FullTextIndex.nodes("text", "Doc", "body"));
        assertThat(db.check().faults()).isEmpty();
        for (Runnable use :
            List.<Runnable>of(
                () -> db.read(tx -> tx.searchText("text", "all", 1)),
                () -> db.declare(FullTextIndex.nodes("more", "Doc", "x")))) {
          try {
            use.run();
          } catch (SchemaException refused) {
            refusals.add(refused.getMessage());
          }
        }
      }
      return refusals;
    }
  }

  private void assertRight(Options options) {
    try (Database db = Database.open(home, options)) {
      assertRight(db);
    }
  }

  private static void assertRight(Database db) {
    for (int round = 0; round < 2; round++) {
      assertThat(numbers(db, tx -> tx.searchText("text", "word7 other8", 9))).containsExactly(7L);
      assertThat(numbers(db, tx -> tx.searchText("text", "all", 999))).hasSize(DOCUMENTS);
      assertThat(numbers(db, tx -> tx.searchVectors("vectors", direction(0), 3)))
          .containsExactly(0L, 1L, 2L);
      await(db);
    }
    assertThat(db.check().faults()).isEmpty();
  }

  private static List<Object> numbers(Database db, Function<ReadTx, List<Hit>> search) {
    return db.read(tx -> search.apply(tx).stream().map(hit -> hit.entity().get("n")).toList());
  }

  private static void await(Database db) {
    try (OpenReadTx tx = db.beginRead()) {
      IndexSearch.awaitAll(GraphReader.of(tx));
    }
  }

  private static float[] direction(long n) {
    return new float[] {(float) Math.cos(n / 100.0), (float) Math.sin(n / 100.0)};
  }

  private Path cache() {
    return home.resolve("search.cache");
  }

  private Path largestCachedFile() throws IOException {
    return Collections.max(
        contents(cache()).keySet(), Comparator.comparingLong(it -> it.toFile().length()));
  }

  private static void flip(Path file) throws IOException {
    try (var bytes = new RandomAccessFile(file.toFile(), "rw")) {
      bytes.seek(bytes.length() / 2);
      int old = bytes.read();
      bytes.seek(bytes.length() / 2);
      bytes.write(~old);
    }
  }

  private static Map<Path, String> contents(Path root) throws IOException {
    var contents = new TreeMap<Path, String>();
    for (File file : FileUtils.listFiles(root.toFile(), null, true)) {
      contents.put(file.toPath(), Files.readString(file.toPath(), ISO_8859_1));
    }
    return contents;
  }
}
