package org.kithdb.internal.cypher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;

/** The algorithms on a graph that Cypher made, with nodes as their arguments and results. */
class AlgorithmNodesTest {
  private final Database db = Database.inMemory();

  @BeforeEach
  void create() {
    rows(
        """
        CREATE (a:Person {name: 'Alice', email: 'a@x'})-[:KNOWS]->(b:Person {name: 'Bob', email: 'b@x'}),
          (b)-[:KNOWS]->(:Person {name: 'Carol', email: 'c@x'})""");
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void nodesGoInAndComeOut() {
    assertThat(
            rows(
                """
                MATCH (a {name: 'Alice'}), (c {name: 'Carol'})
                CALL shortest_path({from: a, to: c}) YIELD node RETURN node.email"""))
        .isEqualTo("[[a@x], [b@x], [c@x]]");
    assertThat(
            rows(
                """
                MATCH (b {name: 'Bob'})
                CALL neighbours({node: b, direction: 'out'}) YIELD node, fromNode RETURN fromNode.name, node.name"""))
        .isEqualTo("[[Bob, Carol]]");
    assertThat(
            rows(
                """
                MATCH (c {name: 'Carol'})
                CALL pagerank({from: [c], limit: 1}) YIELD node, rank RETURN node.name, round(rank)"""))
        .isEqualTo("[[Carol, 1.0]]");
  }

  @Test
  void oneNodeServesForAListButNullDoesNot() {
    String ranking =
        "OPTIONAL MATCH (c {name: '%s'}) CALL pagerank({from: c, limit: 1}) YIELD rank RETURN round(rank)";
    assertThat(rows(ranking.formatted("Carol"))).isEqualTo("[[1.0]]");
    assertThatThrownBy(() -> rows(ranking.formatted("Nobody")))
        .hasMessageContaining("from is null");
  }

  @Test
  void scoresCanBeWrittenBack() {
    rows("CALL betweenness() YIELD node, score SET node.score = score");

    assertThat(rows("MATCH (p:Person) RETURN p.score ORDER BY p.name"))
        .isEqualTo("[[0.0], [1.0], [0.0]]");
  }

  @Test
  void nodesGoByAUniquePropertyOrElseByTheirNames() {
    String path = "CALL shortest_path({from: '%s', to: '%s'}) YIELD key RETURN key";
    assertThat(rows(path.formatted("Alice", "Bob"))).isEqualTo("[[Alice], [Bob]]");

    rows("CREATE (:Person {name: 'Bob'})");
    assertThatThrownBy(() -> rows(path.formatted("Alice", "Bob")))
        .hasMessageContaining("2 nodes are known as \"Bob\"");

    rows("CREATE CONSTRAINT FOR (p:Person) REQUIRE p.email IS UNIQUE");
    assertThat(rows(path.formatted("a@x", "b@x"))).isEqualTo("[[a@x], [b@x]]");
  }

  private String rows(String statement) {
    return db.write(tx -> tx.query(statement)).rows().toString();
  }
}
