package org.kithdb.internal.cypher.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.query.QueryException;
import org.kithdb.query.QueryResult;

class DeletionTest extends GraphFixture {
  private static final String PAIRS = "MATCH (n)-[r]-() WITH collect({n: n, r: r}) AS pairs ";

  @BeforeEach
  void createAChain() {
    run("CREATE (:A {i: 1})-[:R]->(:A {i: 2})-[:R]->(:A {i: 3})");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        PAIRS + "FOREACH (p IN pairs | DELETE p.r DELETE p.n)",
        PAIRS + "FOREACH (p IN pairs | CREATE (:Log) DELETE p.n, p.r)",
        "MATCH (n)-[r]-() DELETE n DELETE r",
        "MATCH (n)-[r]-() CALL { WITH n, r DELETE r, n }",
        "MATCH (a)-->(b {i: 2})-->(c) DELETE a, c DETACH DELETE b",
        "MATCH p = ()-[*2]->() FOREACH (n IN nodes(p) | DELETE n) FOREACH (r IN relationships(p) | DELETE r)"
      })
  void aNodeMayGoBeforeItsEdgesInOneStatement(String query) {
    QueryResult result = run(query);
    assertThat(result.changes().nodesDeleted()).isEqualTo(3);
    assertThat(result.changes().edgesDeleted()).isEqualTo(2);
    assertThat(rows("MATCH (n:A) RETURN count(n)")).isEqualTo("[[0]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MATCH (n)-[r]->() WITH collect({n: n, r: r}) AS pairs FOREACH (p IN pairs[..1] | DELETE p.r DELETE startNode(p.r), endNode(p.r))",
        "MATCH (n {i: 2})-[r]->() DELETE n DELETE r",
        "MATCH (a {i: 1}), (b {i: 2}) DELETE b DETACH DELETE a",
        "MATCH (n) CALL { WITH n DELETE n }"
      })
  void anEdgeThatIsLeftOverUndoesTheStatement(String query) {
    refuses(query, "while it has a relationship of type R");
    assertThat(rows("MATCH (a)-->(b) RETURN a.i, b.i ORDER BY a.i")).isEqualTo("[[1, 2], [2, 3]]");
  }

  @Test
  void aLoneDeleteIsRefusedBeforeItChangesAnything() {
    db.update(
        tx -> {
          assertThatThrownBy(() -> tx.query("MATCH (n {i: 2}) DELETE n"))
              .isInstanceOf(QueryException.class);
          assertThat(tx.query("MATCH ()-[r]->() RETURN r").rows()).hasSize(2);
        });
  }
}
