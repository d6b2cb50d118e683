package org.kithdb.cypher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.error.ConstraintException;
import org.kithdb.query.QueryException;
import org.kithdb.query.QueryResult;

class BatchesTest {
  private static final String FAILS_ON_THREE =
      "UNWIND range(1, 6) AS i CALL { WITH i CREATE (n:N {i: i}) RETURN 6 / (i - 3) AS q } IN TRANSACTIONS OF 2 ROWS ";

  private final Database db = Database.inMemory();

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void eachBatchIsACommit() {
    long before = db.read(tx -> tx.commitNumber());
    QueryResult result =
        run("UNWIND range(1, 2500) AS i CALL { WITH i CREATE (:N {i: i}) } IN TRANSACTIONS");
    assertThat(result.changes().nodesCreated()).isEqualTo(2500);
    assertThat(result.rows()).isEmpty();
    assertThat(db.read(tx -> tx.commitNumber()) - before).isEqualTo(3);
  }

  @Test
  void everyKindOfValueCrossesTheTransactions() {
    run("CREATE (:A {k: 1})-[:R {w: 2}]->(:B)");
    String values =
        "MATCH p = (a:A)-[r]->() WITH p, a, r, {at: datetime('2020-01-02T03:04:05.123456+02:00'), xs: [1.5, null, 'é', [a]], d: duration('P1M'), z: point({x: 1, y: 2}), t: date('2020-01-02')} AS m ";
    assertThat(rows(values + "CALL { CREATE (:C) } IN TRANSACTIONS RETURN *"))
        .isEqualTo(rows(values + "RETURN *"));
  }

  @Test
  void laterClausesSeeWhatTheBatchesWrote() {
    assertThat(
            rows(
                """
                UNWIND [1, 2, 3] AS i
                CALL { WITH i UNWIND range(2, i) AS j CREATE (n:N {j: j}) RETURN n } IN TRANSACTIONS OF $size ROWS
                WITH n ORDER BY n.j DESC
                CALL { WITH n SET n.seen = true } IN 2 CONCURRENT TRANSACTIONS OF 1 ROW
                RETURN n.j, n.seen, COUNT { (:N) }"""))
        .isEqualTo("[[3, true, 3], [2, true, 3], [2, true, 3]]");
    assertThat(rows("CALL { CREATE (:Lone) } IN TRANSACTIONS RETURN COUNT { (:Lone) }"))
        .isEqualTo("[[1]]");
  }

  @Test
  void whatABatchDeletedIsPassedOverAndCanBeCounted() {
    run("CREATE (h:N) WITH h UNWIND range(1, 5) AS i CREATE (h)-[:R]->(:N)");
    assertThat(
            rows(
                "MATCH (a)-[r]->(b) CALL { WITH a, b DETACH DELETE a, b CREATE (:New) } IN TRANSACTIONS OF 2 ROWS RETURN count(r), count(DISTINCT a)"))
        .isEqualTo("[[5, 1]]");
    assertThat(rows("MATCH (n) RETURN labels(n), count(*)")).isEqualTo("[[[New], 5]]");
  }

  @Test
  void whatOneCallDeletedIsNullInTheNext() {
    run("CREATE (:P)-[:R]->(:P)-[:R]->(:P)");
    assertThat(
            rows(
                "MATCH (a:P)-->(b) CALL (a) { DETACH DELETE a } IN TRANSACTIONS CALL (b) { DETACH DELETE b } IN TRANSACTIONS RETURN count(a), count(b)"))
        .isEqualTo("[[2, 2]]");
    assertThat(rows("MATCH (n) RETURN count(n)")).isEqualTo("[[0]]");
  }

  @Test
  void pathThatIsPartlyDeletedIsNotPassedOver() {
    run("CREATE (h:Hub) WITH h UNWIND range(1, 3) AS i CREATE (h)-[:R]->(:Leaf)");
    assertThatThrownBy(
            () ->
                run("MATCH p = (:Hub)-->() CALL (p) { DETACH DELETE p } IN TRANSACTIONS OF 1 ROW"))
        .hasMessageContaining("deleted a part of this batch's path");
  }

  @Test
  void starLeavesOutWhatTheSubqueryWasGiven() {
    run("CREATE (:P {n: 1})-[:R]->(:Q {n: 2})");
    assertThat(
            rows(
                "MATCH (a:P) CALL (a) { MATCH (a)-->(b) RETURN * } IN TRANSACTIONS RETURN a.n, b.n, EXISTS { RETURN a }"))
        .isEqualTo("[[1, 2, true]]");
    assertThat(rows("MATCH (a:P) RETURN EXISTS { RETURN a }, EXISTS { WITH a }"))
        .isEqualTo("[[true, true]]");
  }

  @Test
  void failureKeepsTheEarlierBatchesAndSaysSo() {
    assertThatThrownBy(() -> run(FAILS_ON_THREE + "RETURN q"))
        .isInstanceOf(QueryException.class)
        .hasMessageContaining("Earlier batches were committed, and stay: 1.");
    assertThat(created()).isEqualTo("[[[1, 2]]]");

    run("CREATE CONSTRAINT FOR (u:U) REQUIRE u.k IS UNIQUE");
    assertThatThrownBy(
            () ->
                run(
                    "UNWIND [1, 2, 1] AS k CALL { WITH k CREATE (:U {k: k}) } IN TRANSACTIONS OF 1 ROW"))
        .isInstanceOf(ConstraintException.class)
        .hasMessageContaining("stay: 2.");
  }

  @Test
  void continueSkipsTheFailedBatch() {
    assertThat(
            rows(
                FAILS_ON_THREE
                    + "ON ERROR CONTINUE REPORT STATUS AS s RETURN q, s.committed, s.errorMessage IS NULL"))
        .isEqualTo(
            "[[-3, true, true], [-6, true, true], [null, false, false], [null, false, false], [3, true, true], [2, true, true]]");
    assertThat(created()).isEqualTo("[[[1, 2, 5, 6]]]");
  }

  @Test
  void breakStartsNoLaterBatch() {
    assertThat(
            rows(
                FAILS_ON_THREE
                    + "ON ERROR BREAK REPORT STATUS AS s RETURN collect(s.started), count(q)"))
        .isEqualTo("[[[true, true, true, true, false, false], 2]]");
    assertThat(created()).isEqualTo("[[[1, 2]]]");
  }

  @Test
  void mistakesAreRefusedBeforeAnyBatch() {
    String batched = "UNWIND [1] AS i CALL { CREATE (:N) } IN TRANSACTIONS ";
    Map.of(
            batched + "RETURN $absent", "$absent was not given",
            batched + "RETURN j", "j is not defined",
            batched + "OF 0 ROWS", "positive integer",
            batched + "REPORT STATUS AS s RETURN s", "needs ON ERROR",
            "CALL { " + batched + "}", "cannot be inside a subquery",
            "PROFILE " + batched, "Use EXPLAIN")
        .forEach((query, why) -> assertThatThrownBy(() -> run(query)).hasMessageContaining(why));
    assertThatThrownBy(() -> db.write(tx -> tx.query(batched)))
        .hasMessageContaining("in an implicit transaction");
    assertThat(run("EXPLAIN " + batched).plan()).isNotEmpty();
    assertThat(created()).isEqualTo("[[[]]]");
  }

  @Test
  void periodicIterateCountsItsBatchesAndFailures() {
    QueryResult counts =
        run(
            "CALL apoc.periodic.iterate('UNWIND range(1, $n) AS i RETURN i', 'CREATE (:N {i: i, q: 6 / (i - 3)})', {batchSize: 2, params: {n: 5}})");
    assertThat(counts.column("batches")).containsExactly(3L);
    assertThat(counts.column("failedOperations")).containsExactly(2L);
    assertThat(counts.changes().nodesCreated()).isEqualTo(3);
    assertThat(created()).isEqualTo("[[[1, 2, 5]]]");
    assertThat(
            rows(
                """
                UNWIND ['BATCH', 'SINGLE'] AS mode
                CALL apoc.periodic.iterate('MATCH (n:N) RETURN n AS `a ``b`', 'SET `a ``b`.i = `a ``b`.i * 10', {batchMode: mode})
                YIELD total WHERE mode = 'SINGLE' RETURN mode, total"""))
        .isEqualTo("[[SINGLE, 3]]");
    assertThat(created()).isEqualTo("[[[100, 200, 500]]]");
  }

  private String created() {
    return rows("MATCH (n:N) WITH n.i AS i ORDER BY i RETURN collect(i)");
  }

  private String rows(String query) {
    return run(query).rows().toString();
  }

  private QueryResult run(String query) {
    return Cypher.standard()
        .prepare(query)
        .run(Transactions.of(db), Map.of("size", 2), QueryOptions.defaults());
  }
}
