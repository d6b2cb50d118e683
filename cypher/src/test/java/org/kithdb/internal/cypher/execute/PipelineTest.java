package org.kithdb.internal.cypher.execute;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.Cyphers;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.internal.cypher.runtime.Tuning;

/** Working in batches and on several threads costs a statement no answer, memory or draw. */
class PipelineTest {
  private static final QueryOptions EAGER =
      Cyphers.tuned(QueryOptions.defaults(), new Tuning(0, 0, 65_536));

  private static final QueryOptions ONE_THREAD =
      Cyphers.tuned(QueryOptions.defaults(), new Tuning(0, Long.MAX_VALUE, 65_536));

  /** Far above what any statement here needs, and far below what a needless search would. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Database db = Database.inMemory();

  @BeforeEach
  void createRing() {
    write("UNWIND range(0, 1999) AS i CREATE (:P {id: i, name: 'n' + i % 7})");
    write(
        "MATCH (a:P) UNWIND [1, 2, 3] AS step MATCH (b:P {id: (a.id + step * step) % 2000}) CREATE (a)-[:K]->(b)");
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void searchThatIsRunForManyRowsHoldsTheMemoryOfOne() {
    String query =
        """
        UNWIND range(0, 1999) AS i
        CALL { WITH i MATCH (:P {id: i})-[:K*1..12]->(f) RETURN count(DISTINCT f) AS c }
        RETURN count(DISTINCT c), count(*)""";
    assertThat(read(query, EAGER.withMemoryLimit(1 << 20))).isEqualTo("[[1, 2000]]");
  }

  @Test
  void textIsGroupedAfterADeletion() {
    write("CREATE (:Tmp)");
    String query =
        """
        MATCH (t:Tmp) DELETE t WITH 1 AS x
        MATCH (p:P) WHERE COUNT { MATCH (p)-[:K]->(f:P) RETURN DISTINCT f.name } > 0
        RETURN count(*)""";
    assertThat(write(query)).isEqualTo("[[2000]]");
  }

  @Test
  void veryWideRowsAreNotCopiedByEachOperator() {
    String columns =
        IntStream.range(0, 400)
            .mapToObj(i -> "p.id + %d AS c%d".formatted(i, i))
            .collect(joining(", "));
    String sum = IntStream.range(0, 400).mapToObj(i -> "c" + i).collect(joining(" + "));
    String query = "MATCH (p:P) WITH %s RETURN sum(%s)".formatted(columns, sum);
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getTotalThreadAllocatedBytes();
    assertThat(read(query, EAGER))
        .isEqualTo("[[%d]]".formatted(400L * 1999 * 1000 + 2000L * 399 * 200));
    assertThat(threads.getTotalThreadAllocatedBytes() - before).isLessThan(200L << 20);
  }

  @Test
  void subqueryIsNotRunForRowsThatDoNotNeedIt() {
    String endless = "COUNT { (p)-[:K*1..40]->() }";
    for (String expression :
        List.of(
            "CASE WHEN p.id < 0 THEN %s ELSE 1 END",
            "CASE WHEN p.id >= 0 THEN 1 ELSE %s END",
            "CASE WHEN p.id >= 0 OR %s > 0 THEN 1 END",
            "CASE WHEN p.id < 0 AND %s > 0 THEN 0 ELSE 1 END",
            "coalesce(p.id * 0 + 1, %s)")) {
      assertThat(read("MATCH (p:P) RETURN sum(" + expression.formatted(endless) + ")", EAGER))
          .as(expression)
          .isEqualTo("[[2000]]");
    }
  }

  @Test
  void lengthsOfChainsAreSpilledAsNumbers() {
    write("UNWIND range(0, 30000) AS i CREATE (:N {i: i})");
    write("MATCH (a:N) MATCH (b:N {i: a.i + 1}) CREATE (a)-[:T]->(b)");
    String query = "MATCH (:N {i: 0})-[r*]->(b) WITH r, b ORDER BY b.i DESC RETURN sum(size(r))";
    assertThat(read(query, EAGER.withMemoryLimit(16 << 20))).isEqualTo("[[450015000]]");
  }

  @Test
  void eachOfTheRowsThatACountStandsForDrawsItsOwnNumber() {
    write("CREATE (:One)");
    for (String draw :
        List.of(
            "MATCH (o:One) WHERE rand() < 0.5 RETURN count(*)",
            "OPTIONAL MATCH (o:One) WHERE rand() < 0.5 RETURN count(o)")) {
      Object kept = db.read(tx -> tx.query("MATCH (:P) " + draw).rows().getFirst().getFirst());
      assertThat((Long) kept).as(draw).isBetween(700L, 1300L);
    }
  }

  @Test
  void cachedPlanKeepsNoParameter() {
    var statement =
        Cypher.standard()
            .prepare(
                "MATCH (p:P)-[:K]->(f) WHERE f.name = $name AND 1 / (1 + p.id) >= 0 RETURN count(*)");
    String name = "n".repeat(1000);
    var parameter = new WeakReference<>(name);
    var parameters = new HashMap<>(Map.of("name", name));
    name = null;
    assertThat(db.read(tx -> statement.run(tx, parameters, ONE_THREAD)).rows())
        .hasToString("[[0]]");
    parameters.clear();
    System.gc();
    assertThat(parameter.get()).isNull();
    assertThat(db.read(tx -> statement.run(tx, Map.of("name", "n1"))).rows())
        .hasToString("[[858]]");
  }

  private String write(String query) {
    return db.write(tx -> tx.query(query)).rows().toString();
  }

  private String read(String query, QueryOptions options) {
    return db.read(PATIENCE, tx -> Cypher.standard().prepare(query).run(tx, Map.of(), options))
        .rows()
        .toString();
  }
}
