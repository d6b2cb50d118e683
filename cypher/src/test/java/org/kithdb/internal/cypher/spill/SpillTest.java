package org.kithdb.internal.cypher.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.OpenWriteTx;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.error.CancelledException;
import org.kithdb.error.LimitException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.cypher.value.RandomValues;
import org.kithdb.query.Point;
import org.kithdb.query.QueryException;
import org.kithdb.query.Row;

class SpillTest {
  private static final long LITTLE = 256 << 10;
  private static final long PLENTY = 1 << 30;
  private static final String LONG_SORT = "UNWIND range(1, 2000000000) AS i RETURN i ORDER BY -i";

  /** Rows of two values of any kind, and a number that repeats. */
  private static final String MIXED =
      """
      UNWIND range(0, 5999) AS i
      WITH i, $values[i % size($values)] AS a, $values[i * i % 101] AS b, i * 7919 % 2500 AS k
      """;

  @TempDir static Path folder;
  private static WatchedScratch scratch;
  private static Database db;

  @BeforeAll
  static void open() {
    scratch = new WatchedScratch(folder);
    db = scratch.openDatabase();
    db.update(
        tx -> {
          tx.query("UNWIND range(0, 4999) AS i CREATE (:N {id: i, c: 0})");
          tx.query(
              """
              MATCH (n:N) WITH n ORDER BY n.id WITH collect(n) AS ns UNWIND range(0, 4999) AS i
              WITH ns[i] AS a, ns[(i * 7 + 1) % 5000] AS b, i CREATE (a)-[:R {w: i % 5}]->(b)
              """);
        });
  }

  @AfterAll
  static void close() {
    db.close();
  }

  @AfterEach
  void leavesNoFileOpen() {
    scratch.written = 0;
    scratch.capacity = Long.MAX_VALUE;
    scratch.failsAfter = Long.MAX_VALUE;
    assertThat(scratch.openFiles).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        MIXED + "RETURN i, a, b ORDER BY a, b DESC",
        MIXED + "RETURN i, a ORDER BY b DESC SKIP 2000 LIMIT 2500",
        MIXED + "RETURN DISTINCT a, b",
        MIXED + "RETURN DISTINCT [k, {b: b}]",
        MIXED + "RETURN DISTINCT CASE i % 3 WHEN 0 THEN k ELSE k * 1.0 END LIMIT 2400",
        MIXED + "RETURN a, b, count(*), min(i), sum(k * 0.1)",
        MIXED + "RETURN k, max(a), avg(i), stDev(i) ORDER BY k % 7",
        MIXED + "RETURN k, collect(a), count(DISTINCT b), percentileDisc(i, 0.5)",
        MIXED + "RETURN i % 90 AS few, collect([i, a]), collect(DISTINCT b)",
        MIXED + "RETURN count(DISTINCT [a, b]), count(DISTINCT k), count(*)",
        MIXED + "RETURN i % 2, count(DISTINCT [a, k])",
        "MATCH p = (a)-[r*0..2]-(b) WHERE a.id < 700 RETURN p, r, a ORDER BY b.id % 9, p DESC",
        "MATCH p = (a {id: 3})<-[r*1..2]-(b) MATCH (c:N) WITH * ORDER BY -c.id RETURN p, r, c.id",
        "MATCH (a)-[r]-(b) RETURN b, count(r), sum(r.w * a.id)",
        "MATCH (a)-[r]-(b) RETURN DISTINCT r, startNode(r)",
        "MATCH (a)-[r]-(b) RETURN a, b, collect(r), min(COUNT { (a)--() })",
        "MATCH (a)-[r]-(b) RETURN count(DISTINCT b), count(DISTINCT r)",
        "UNWIND [1, 2] AS x CALL { WITH x MATCH (n:N) RETURN n.id * x AS y, sum(x) AS c } RETURN *",
        "UNWIND range(1, 4000) AS i RETURN i UNION UNWIND range(8000, 1, -2) AS i RETURN i",
        "UNWIND range(1, 3000) AS i RETURN range(i, i - 40, -i % 7 - 8) AS r ORDER BY r DESC",
        "MATCH (n:N), (m:N) WHERE m.id < 3 CREATE (:N {id: -1}) RETURN n.id, m.id, toString(n.id)",
        "MATCH (n:N) WITH n.id + 0 AS k, sum(n.c + 1 + n.id) AS s MATCH (m:N {id: 4999 - k})"
            + " SET m.c = s RETURN k, s"
      })
  void spillingChangesNeitherRowsNorOrder(String query) {
    Map<String, ?> parameters = Map.of("values", values(query.hashCode()));
    List<String> expected = rows(query, parameters, PLENTY);
    assertThat(scratch.written).isZero();

    assertThat(rows(query, parameters, LITTLE)).isNotEmpty().isEqualTo(expected);
    assertThat(scratch.written).isPositive();
  }

  private static List<@Nullable Object> values(long seed) {
    List<@Nullable Object> values = new RandomValues(seed).list(100);
    Collections.addAll(
        values,
        "\ud800",
        "a\udc00\u00ff",
        new byte[] {1, -1},
        new float[] {0.1f, -0f},
        new Point(Point.Crs.of(7203), -0.0, 2, null),
        new Point(Point.Crs.of(4979), 1, 2, 3.0),
        List.of("\udfff", Map.of("\ud800", -0.0)));
    Collections.shuffle(values, new Random(seed));
    return values;
  }

  @Test
  void listThatEveryRowSharesIsNotWrittenWithEach() {
    String query =
        """
        UNWIND range(1, 3000) AS i WITH collect(i) AS all UNWIND all AS a UNWIND [1, 2, 3] AS b
        WITH all, a, b ORDER BY b, -a RETURN sum(all[a - 1])
        """;
    assertThat(rows(query, Map.of(), 2 * LITTLE)).containsExactly("[13504500]");
    assertThat(scratch.written).isBetween(1L, 200_000L);
  }

  @Test
  void oneListMayTakeMostOfTheLimitAmongGroupsThatSpill() {
    String query =
        """
        UNWIND range(1, 30000) AS i WITH CASE WHEN i <= 21000 THEN 0 ELSE i END AS k, collect(i) AS l
        RETURN max(size(l)), count(*)
        """;
    assertThat(rows(query, Map.of(), 4 * LITTLE)).containsExactly("[21000, 9001]");
    assertThat(scratch.written).isPositive();
  }

  @Test
  void fullDiskIsAClearError() {
    scratch.failsAfter = 100_000;
    assertThatThrownBy(() -> rows(LONG_SORT, Map.of(), LITTLE))
        .isInstanceOf(StorageException.class)
        .hasMessageContainingAll("temporary file in " + folder, "No space left");
  }

  @Test
  void statementLeavesHalfOfTheFreeSpace() {
    scratch.capacity = 4 << 20;
    assertThatThrownBy(() -> rows(LONG_SORT, Map.of(), LITTLE))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("half of the free space in " + folder);
    assertThat(scratch.written).isBetween(1L << 20, 3L << 20);
  }

  @Test
  void errorAndCancellationRemoveTheFiles() {
    String failing = "UNWIND range(20000, 0, -1) AS i RETURN i ORDER BY 1 / i";
    assertThatThrownBy(() -> rows(failing, Map.of(), LITTLE)).isInstanceOf(QueryException.class);
    assertThat(scratch.written).isPositive();

    String query = "UNWIND range(1, 20000) AS i RETURN i ORDER BY -i";
    assertThatThrownBy(
            () ->
                db.read(
                    tx ->
                        stream(
                            tx,
                            query,
                            Map.of(),
                            LITTLE,
                            _ -> {
                              assertThat(scratch.openFiles).isPositive();
                              tx.cancel();
                              return true;
                            })))
        .isInstanceOf(CancelledException.class);
  }

  @Test
  void readOnlyAndInMemoryDatabasesSpillToo(@TempDir Path other) throws IOException {
    Database.open(other).close();
    List<Path> files = list(other);
    for (Database each :
        List.of(Database.inMemory(), Database.open(other, Options.defaults().withReadOnly(true)))) {
      try (each) {
        String query = "UNWIND range(1, 20000) AS i WITH i ORDER BY -i RETURN sum(i)";
        List<Row> found = new ArrayList<>();
        var _ = each.read(tx -> stream(tx, query, Map.of(), LITTLE, found::add));
        assertThat(found.getFirst().values().getFirst()).isEqualTo(200_010_000L);
      }
    }
    assertThat(list(other)).isEqualTo(files);
  }

  @Test
  void manyHungryStatementsAllFinishInASmallHeap() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx48m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Crowd.class.getName())
            .redirectErrorStream(true)
            .start();
    String printed = child.inputReader().readAllAsString();
    assertThat(child.waitFor()).as(printed).isZero();
  }

  /** Has a process, and so a pool, to itself. */
  static final class Crowd {
    private static final List<String> CLAUSES =
        List.of("t ORDER BY t", "DISTINCT t", "t, count(*) AS c");

    private Crowd() {}

    public static void main(String[] arguments) throws Exception {
      try (var db = Database.inMemory();
          var threads = Executors.newCachedThreadPool()) {
        List<Callable<List<?>>> statements = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
          String query =
              "UNWIND range(1, 30000) AS i WITH i + $text AS t WITH %s RETURN count(t) AS n"
                  .formatted(CLAUSES.get(i % CLAUSES.size()));
          // Beyond Latin-1, so that the text takes all that it is counted as.
          statements.add(
              () -> db.read(tx -> tx.query(query, Map.of("text", "ж".repeat(150))).column("n")));
        }
        for (Future<List<?>> end : threads.invokeAll(statements)) {
          assertThat(end.get()).isEqualTo(List.of(30_000L));
        }
      }
    }
  }

  /** The rows as text, which tells 1 from 1.0 and 0.0 from -0.0. Writes are undone. */
  private static List<String> rows(String query, Map<String, ?> parameters, long memory) {
    List<String> rows = new ArrayList<>();
    try (OpenWriteTx tx = db.beginWrite()) {
      stream(tx, query, parameters, memory, row -> rows.add(text(row.values())));
    }
    return rows;
  }

  private static String text(@Nullable Object value) {
    return switch (value) {
      case byte[] bytes -> "bytes" + Arrays.toString(bytes);
      case List<?> list -> list.stream().map(SpillTest::text).toList().toString();
      case Map<?, ?> map -> map.keySet() + "=" + text(new ArrayList<>(map.values()));
      case null, default -> String.valueOf(value);
    };
  }

  private static boolean stream(
      ReadTx tx, String query, Map<String, ?> parameters, long memory, Predicate<Row> receiver) {
    QueryOptions options = QueryOptions.defaults().withMemoryLimit(memory);
    Cypher.of(List.of()).prepare(query).stream(tx, parameters, options, receiver);
    return true;
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
