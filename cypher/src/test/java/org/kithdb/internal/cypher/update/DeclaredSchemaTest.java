package org.kithdb.internal.cypher.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.OpenWriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.KithException;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

class DeclaredSchemaTest extends GraphFixture {
  @BeforeEach
  void declare() {
    db.declare(
        Nodes.of("Person")
            .key("id", Type.LONG)
            .property("age", Type.INT)
            .property("seen", Type.DATETIME)
            .dictionary("name"),
        Nodes.of("Message").key("id", Type.LONG).extraLabel("Post"),
        Edges.of("Person", "KNOWS", "Person").undirected(),
        Edges.of("Message", "BY", "Person").single(),
        Edges.of("Message", "REPLY_OF", "Message").single(),
        new DerivedRoot("Message", "root", "REPLY_OF"));
    run(
        "CREATE (a:Person {id: 1, age: 30})-[:KNOWS]->(:Person {id: 2}), (:Post:Message {id: 9})-[:BY]->(a)");
  }

  @Test
  void aNodeGoesToTheTableThatExpectsItsOtherLabels() {
    assertThat(db.schema().findTable("Post")).isEmpty();
    assertThat(rows("MATCH (m:Post) RETURN labels(m)")).isEqualTo("[[[Message, Post]]]");
  }

  @Test
  void aValueThatDoesNotFitIsRefusedAtItsPlace() {
    refuses("MATCH (p:Person) SET p.age = 'old'", "Person.age holds INT");
    refuses("MATCH (p:Person) SET p.age = 3000000000", "Line 1, column 22");
    refuses("CREATE (:Person {id: 'x'})", "needs an integer for its key");
    refuses("CREATE (:Person {id: 1})", "Person 1 already exists");
    refuses("MATCH (m:Message) SET m.root = 4", "derived");
    refuses("MATCH (p:Person) SET p.tags = [1, null]", "a list with null");
    refuses("MATCH (p:Person) SET p.tags = [[1]]", "a list with a list");
  }

  @Test
  void aShortestCycleIsRefusedRatherThanMissed() {
    refuses("MATCH p = shortestPath((a)-[:KNOWS*]-(a)) RETURN p", "finds no cycles");
    assertThat(rows("MATCH p = shortestPath((a:Person {id: 1})-[*0..]-(a)) RETURN length(p)"))
        .isEqualTo("[[0]]");
  }

  @Test
  void aKeyMayBeRestatedButNotChanged() {
    assertThat(rows("MERGE (p:Person {id: 1}) SET p = {id: 1, name: 'Ada'} RETURN p.name, p.age"))
        .isEqualTo("[[Ada, null]]");
    refuses("MATCH (p:Person {id: 1}) SET p.id = 5", "is the key");
    refuses("MATCH (p:Person {id: 1}) SET p = {}", "is the key");
  }

  @Test
  void replacingPropertiesLeavesDerivedOnes() {
    assertThat(rows("MATCH (m:Message) SET m = {id: 9} RETURN m.root")).isEqualTo("[[0]]");
  }

  @Test
  void aTypedTimeKeepsItsInstant() {
    db.update(
        tx ->
            tx.query(
                "MATCH (p:Person) SET p.seen = $time",
                Map.of("time", OffsetDateTime.parse("2020-01-01T02:00+02:00"))));
    assertThat(rows("MATCH (p:Person {id: 1}) RETURN p.seen")).isEqualTo("[[2020-01-01T00:00Z]]");
  }

  @Test
  void anUndeclaredPropertyTakesAnyKindOfValue() {
    run("MATCH ()-[k:KNOWS]->() SET k.note = 1");
    assertThat(rows("MATCH ()-[k:KNOWS]->() SET k.note = 'x' RETURN k.note")).isEqualTo("[[x]]");
  }

  @Test
  void mergeFindsAnUndirectedEdgeFromEitherEnd() {
    assertThat(
            run("MATCH (a:Person {id: 2}), (b:Person {id: 1}) MERGE (a)-[:KNOWS]-(b)")
                .changes()
                .edgesCreated())
        .isZero();
  }

  @Test
  void aSingleValuedEdgeCanBeReplacedButNotDoubled() {
    refuses(
        "MATCH (m:Message), (p:Person {id: 2}) CREATE (m)-[:BY]->(p)", "already has its one BY");
    assertThat(
            rows(
                "MATCH (m)-[r:BY]->(), (p:Person {id: 2}) DELETE r CREATE (m)-[s:BY]->(p) RETURN endNode(s).id"))
        .isEqualTo("[[2]]");
  }

  @Test
  void aDeletedEdgeNeverStandsForItsSuccessor() {
    String match = "MATCH (m)-[r:BY]->(), (p:Person {id: 2}) ";
    refuses(match + "DELETE r CREATE (m)-[:BY]->(p) RETURN endNode(r)", "the old one");
    refuses(match + "WITH *, [r] AS rs DELETE r CREATE (m)-[:BY]->(p) DELETE rs[0]", "the old one");
    refuses(match + "FOREACH (x IN [r] | DELETE x CREATE (m)-[:BY]->(p)) RETURN r", "the old one");
    assertThat(rows(match + "DELETE r RETURN type(r)")).isEqualTo("[[BY]]");
  }

  @Test
  void aDeletedEdgeNeverStandsForItsSuccessorInAnotherRow() {
    String match = "MATCH (m)-[r:BY]->(), (p:Person) ";
    String replace = "DELETE r CREATE (m)-[s:BY]->(p) ";
    refuses(match + "FOREACH (x IN [1] | " + replace + ")", "the old one");
    refuses(match + "CALL { WITH m, r, p " + replace + "}", "the old one");
    String afresh =
        "MATCH (p:Person) WITH p ORDER BY p.id CALL { WITH p MATCH (m)-[r:BY]->() " + replace;
    refuses(afresh + "RETURN s } RETURN endNode(s).id", "the old one");
    assertThat(rows(afresh + "RETURN endNode(s).id AS id } RETURN id")).isEqualTo("[[1], [2]]");
    assertThat(rows(match + "FOREACH (x IN [1] | DELETE r) RETURN type(r)"))
        .isEqualTo("[[BY], [BY]]");
  }

  @Test
  void forEachFinishesOneItemBeforeTheNext() {
    assertThat(
            rows(
                "CREATE (n {x: 0, y: 0}) FOREACH (i IN [1, 2, 3] | SET n.x = i SET n.y = n.y + n.x) RETURN n.y"))
        .isEqualTo("[[6]]");
  }

  @Test
  void detachingCountsEachEdgeOnce() {
    run("MATCH (p:Person {id: 1}) CREATE (p)-[:KNOWS]->(p), (p)-[:LIKES]->(p)");
    assertThat(run("MATCH (p:Person) DETACH DELETE p").changes().edgesDeleted()).isEqualTo(4);
  }

  @Test
  void aStatementThatFailsHalfWayCannotBeCommitted() {
    try (OpenWriteTx tx = db.beginWrite()) {
      assertThatThrownBy(
              () -> tx.query("UNWIND [7, 1] AS id CREATE (:Person {id: id, fresh: true})"))
          .isInstanceOf(ConstraintException.class);
      assertThatThrownBy(tx::commit).isInstanceOf(KithException.class);
    }
    assertThat(rows("MATCH (p:Person) RETURN count(p)")).isEqualTo("[[2]]");
    assertThat(rows("CREATE (p:Person {id: 7, fresh: 1}) RETURN p.fresh")).isEqualTo("[[1]]");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTypedTimeEqualsItsInstantInEveryZone(boolean indexed) {
    run("UNWIND range(10, 900) AS i CREATE (:Person {id: i, seen: datetime({epochSeconds: i})})");
    if (indexed) {
      run("CREATE INDEX FOR (p:Person) ON (p.seen)");
    }
    run("MATCH (p:Person {id: 1}) SET p.seen = datetime('2020-01-01T02:00+02:00')");
    for (String test :
        List.of(
            "p.seen = t",
            "p.seen IN [t]",
            "p.seen >= t AND p.seen <= t",
            "(p.seen = t OR false)",
            "(t <= p.seen OR false)")) {
      assertThat(
              rows(
                  """
        UNWIND ['+02:00', '-05:00', 'Z', 'UTC', 'Asia/Tokyo'] AS zone
        WITH datetime({datetime: datetime('2020-01-01T00:00Z'), timezone: zone}) AS t
        MATCH (p:Person) WHERE %s RETURN collect(p.id)"""
                      .formatted(test)))
          .as(test)
          .isEqualTo("[[[1, 1, 1, 1, 1]]]");
    }
  }

  @Test
  void aDeletedNodesKeyIsFreeBeforeItsEdgesAreDeleted() {
    run("MATCH (m:Message)-[r:BY]->() DELETE m CREATE (:Message {id: 9, fresh: true}) DELETE r");
    assertThat(rows("MATCH (m:Message) RETURN m.fresh")).isEqualTo("[[true]]");
  }

  @Test
  void theEdgeOfADeletedNodeIsNotTakenForItsSuccessor() {
    refuses(
        "MATCH (m:Message)-[r:BY]->(a)-[k:KNOWS]->(b) DELETE k, a CREATE (m)-[:BY]->(b) DELETE r",
        "has the id of the one that it replaces");
  }
}
