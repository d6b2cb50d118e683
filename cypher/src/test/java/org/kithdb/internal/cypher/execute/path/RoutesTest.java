package org.kithdb.internal.cypher.execute.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.error.LimitException;
import org.kithdb.query.PlanStep;

/** Quantified patterns against their unrolled forms, and selectors against listing every path. */
class RoutesTest {
  private static final int GRAPHS = 4;
  private static final int NODES = 5;
  private static final int EDGES = 8;
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final String PATH = "[a.n, b.n] AS ends, [e IN relationships(p) | e.w] AS ws";

  /** It has loops and parallel edges. */
  private static Database randomGraph(int seed) {
    var random = new Random(seed);
    List<String> parts = new ArrayList<>();
    for (int n = 0; n < NODES; n++) {
      parts.add("(n%d:%s {n: %d})".formatted(n, random.nextBoolean() ? "A" : "B", n));
    }
    for (int w = 0; w < EDGES; w++) {
      parts.add(
          "(n%d)-[:%s {w: %d}]->(n%d)"
              .formatted(
                  random.nextInt(NODES),
                  random.nextInt(3) > 0 ? "R" : "S",
                  w,
                  random.nextInt(NODES)));
    }
    return graph("CREATE " + String.join(", ", parts));
  }

  private static Database graph(String creation) {
    var db = Database.inMemory();
    db.update(tx -> tx.query(creation));
    return db;
  }

  private static List<List<Object>> rows(Database db, String query, QueryOptions options) {
    return db.read(
        PATIENCE, tx -> Cypher.standard().prepare(query).run(tx, Map.of(), options).rows());
  }

  private static List<List<Object>> rows(Database db, String query) {
    return rows(db, query, QueryOptions.defaults());
  }

  private static List<String> sorted(List<List<Object>> rows) {
    return rows.stream().map(Object::toString).sorted().toList();
  }

  private static void assertSameRows(String query, String reference) {
    int found = 0;
    for (int seed = 0; seed < GRAPHS; seed++) {
      try (var db = randomGraph(seed)) {
        List<String> expected = sorted(rows(db, reference));
        found += expected.size();
        for (boolean optimizer : List.of(true, false)) {
          assertThat(sorted(rows(db, query, QueryOptions.defaults().withOptimizer(optimizer))))
              .as("%s, on graph %d, optimizer %b", query, seed, optimizer)
              .isEqualTo(expected);
        }
      }
    }
    assertThat(found).as(query).isPositive();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      ((:A)-[:R]->()) => -[:R]->(y#) => x#:A
      ((x)<--(y) WHERE x.n >= y.n) => <--(y#) => x#.n >= y#.n
      ((x)--(y) WHERE x.n <= y.n) => --(y#) => x#.n <= y#.n
      (()-[:!S]->(:B)--()) => -[:R]->(:B)--(y#) => true
      ((x)--()--(x)) => --()--(y#) => x# = y#
      (()-[r]-(y) WHERE r.w > a.n AND (y)-[:R]->()) => -[r#]-(y#) => r#.w > a.n AND (y#)-[:R]->()
      (()-[r]->() WHERE r.w <> b.n) => -[r#]->(y#) => r#.w <> b.n
      """)
  void quantifiedPatternMatchesWhatItsUnrolledFormsDo(String body, String step, String condition) {
    for (String ends : List.of("true", "b.n = 1")) {
      String unrolled =
          IntStream.rangeClosed(0, 3)
              .mapToObj(times -> unrolled(step, condition, times, ends))
              .collect(Collectors.joining(" UNION ALL "));
      assertSameRows(
          "MATCH p = (a) %s{0,3} (b) WHERE %s RETURN %s".formatted(body, ends, PATH), unrolled);
    }
  }

  private static String unrolled(String step, String condition, int times, String ends) {
    var pattern = new StringBuilder("(y0)");
    var where = new StringBuilder(ends);
    for (int i = 1; i <= times; i++) {
      pattern.append(step.replace("#", "" + i));
      where.append(" AND ").append(condition.replace("x#", "y" + (i - 1)).replace("#", "" + i));
    }
    return "MATCH p = %s WITH *, y0 AS a, y%d AS b WHERE %s RETURN %s"
        .formatted(pattern, times, where, PATH);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(a)-->+(b)",
        "(a)--{1,5}(b {n: 1})",
        "(a {n: 0})-[:R]-*(b {n: 0})",
        "(a)-[*2..4]-(b:A)",
        "(a)--(b)",
        "(a) ((x)--(y) WHERE x.n <= y.n + 1){1,4} (b)",
        "(a) (()-->()<--())+ (b {n: 2})",
        "(a)-[:R]->{0,2}(m:A)--{1,2}(b)",
        "(a)-[r]-(m WHERE m.n < r.w)-->*(k)--(b WHERE b.n <> m.n)",
        "(a)-->*(m)--{1,3}(m)-->*(b)",
        "(a)--{1,2}(b)-->+(b)",
        "(a)--{1,5}(b) WHERE length(p) % 2 = 0",
        "(a)--{0,5}(b) WHERE none(v IN nodes(p) WHERE v.n = 3) AND all(e IN relationships(p) WHERE e.w > a.n)"
      })
  void selectorKeepsTheFirstOfAllPaths(String pattern) {
    String all =
        "MATCH (p = %s) WITH %s ORDER BY size(ws) WITH ends, collect(ws) AS paths, collect(DISTINCT size(ws)) AS lengths "
            .formatted(pattern, PATH);
    assertSameRows("MATCH ANY (p = %s) RETURN [a.n, b.n]".formatted(pattern), all + "RETURN ends");
    for (int k : List.of(1, 3)) {
      assertSameRows(
          "MATCH SHORTEST %d GROUPS (p = %s) RETURN %s".formatted(k, pattern, PATH),
          all
              + "UNWIND [ws IN paths WHERE size(ws) IN lengths[..%d]] AS ws RETURN ends, ws"
                  .formatted(k));
      assertSameRows(
          "MATCH SHORTEST %d (p = %s) RETURN [a.n, b.n], length(p)".formatted(k, pattern),
          all + "UNWIND paths[..%d] AS ws RETURN ends, size(ws)".formatted(k));
    }
  }

  /** Twelve nodes that all know each other, and one that hangs on the first of them. */
  private static Database clique() {
    return graph(
        """
        UNWIND range(1, 12) AS n CREATE (:N {n: n}) WITH count(*) AS made
        MATCH (a:N), (b:N) WHERE a.n < b.n CREATE (a)-[:R]->(b) WITH count(*) AS made
        MATCH (a:N {n: 1}) CREATE (:Leaf)-[:R]->(a)""");
  }

  @Test
  void selectorDoesNotListThePathsThatItDoesNotKeep() {
    try (var db = clique()) {
      assertThat(rows(db, "MATCH p = SHORTEST 3 (:Leaf)--+({n: 2}) RETURN length(p)"))
          .containsExactly(List.of(2L), List.of(3L), List.of(3L));
      assertThat(rows(db, "MATCH p = ANY (:Leaf)--+(b) RETURN count(p)"))
          .containsExactly(List.of(12L));
      assertThat(rows(db, "MATCH p = ANY (a:Leaf)--+(a) RETURN p")).isEmpty();
      assertThat(rows(db, "MATCH p = SHORTEST 1 (:Leaf)--{30,}({n: 2}) RETURN length(p)"))
          .containsExactly(List.of(30L));
      assertThat(rows(db, "MATCH ALL SHORTEST (:Leaf)--{12}({n: 2}) RETURN 1 LIMIT 5")).hasSize(5);
    }
  }

  @Test
  void searchThatCannotEndSoonKeepsToItsMemory() {
    try (var db = clique()) {
      String hopeless = "MATCH ANY (:Leaf)--{100000,}(b) RETURN b";
      assertThatThrownBy(() -> rows(db, hopeless, QueryOptions.defaults().withMemoryLimit(1 << 20)))
          .isInstanceOf(LimitException.class);
    }
  }

  @Test
  void longChainNeedsNoStack() {
    try (var db =
        graph(
            "UNWIND range(0, 20000) AS n CREATE (x:N {n: n}) WITH collect(x) AS xs UNWIND range(1, 20000) AS i WITH xs[i - 1] AS a, xs[i] AS b CREATE (a)-[:R]->(b)")) {
      for (String selector : List.of("ALL", "SHORTEST 2")) {
        assertThat(
                rows(
                    db,
                    "MATCH %s ({n: 0}) ((x)--()--())+ ({n: 20000}) RETURN size(x)"
                        .formatted(selector)))
            .containsExactly(List.of(10000L));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      MATCH (:Leaf)-[r:R WHERE r.w IS NULL]->+(b) RETURN b => Walk
      MATCH (:Leaf) ((x)-->(y:N) WHERE y.n > 0)+ (b) RETURN DISTINCT b => Reach
      MATCH ANY (:Leaf)--+(b) RETURN b => Reach
      MATCH (a:Leaf), (b {n: 2}) MATCH p = ANY SHORTEST (a)--+(b) RETURN p => Shortest
      MATCH (:Leaf) (()-->()-->())+ (b) RETURN b => Repeat
      MATCH p = SHORTEST 2 (:Leaf)--+(b) RETURN p => PathSearch
      """)
  void simplestOperatorThatCanFollowAPatternDoes(String query, String operator) {
    try (var db = clique()) {
      List<PlanStep> plan = db.read(tx -> tx.query("EXPLAIN " + query).plan());
      assertThat(plan).extracting(PlanStep::operator).contains(operator);
    }
  }
}
