package org.kithdb.internal.cypher.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
  void aKeyMayBeChangedButStaysPresentAndUnique() {
    assertThat(rows("MERGE (p:Person {id: 1}) SET p = {id: 1, name: 'Ada'} RETURN p.name, p.age"))
        .isEqualTo("[[Ada, null]]");
    refuses("MATCH (p:Person {id: 1}) SET p.id = 2", "Person 2 already exists");
    refuses("MATCH (p:Person {id: 1}) SET p = {}", "needs its key");
    run("MATCH (p:Person {id: 1}) SET p.id = 5");
    assertThat(rows("UNWIND [1, 5] AS id MATCH (p:Person {id: id}) RETURN id, p.name"))
        .isEqualTo("[[5, Ada]]");
  }

  @Test
  void replacingPropertiesLeavesDerivedOnes() {
    assertThat(rows("MATCH (m:Message) SET m = {id: 9} RETURN m.root")).isEqualTo("[[0]]");
  }

  @Test
  void aTypedTimeKeepsItsZone() {
    db.update(
        tx ->
            tx.query(
                "MATCH (p:Person) SET p.seen = $time",
                Map.of("time", OffsetDateTime.parse("2020-01-01T02:00+02:00"))));
    assertThat(rows("MATCH (p:Person {id: 1}) RETURN p.seen"))
        .isEqualTo("[[2020-01-01T02:00+02:00]]");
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
    assertThat(
            rows(
                match
                    + "DELETE r CREATE (m)-[s:BY]->(p) RETURN endNode(r).id, r = s, id(r) = id(s)"))
        .isEqualTo("[[1, false, false]]");
    assertThat(
            run(match + "WITH *, [r] AS rs DELETE r CREATE (m)-[:BY]->(p) DELETE rs[0]")
                .changes()
                .edgesDeleted())
        .isOne();
    assertThat(rows(match + "DELETE r RETURN type(r)")).isEqualTo("[[BY]]");
  }

  @Test
  void aDeletedEdgeNeverStandsForItsSuccessorInAnotherRow() {
    String replace = "DELETE r CREATE (m)-[s:BY]->(p) ";
    refuses(
        "MATCH (m)-[r:BY]->(), (p:Person) CALL { WITH m, r, p " + replace + "}",
        "already has its one BY");
    String afresh =
        "MATCH (p:Person) WITH p ORDER BY p.id CALL { WITH p MATCH (m)-[r:BY]->() " + replace;
    assertThat(rows(afresh + "RETURN s } RETURN endNode(s).id")).isEqualTo("[[1], [2]]");
    assertThat(
            rows(
                afresh
                    + "RETURN s } UNWIND [s, s] AS t WITH collect(t) AS ts UNWIND ts + ts AS u RETURN count(DISTINCT u)"))
        .isEqualTo("[[2]]");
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
  void aTypedTimeComparesAsAnyOtherTime(boolean indexed) {
    run("UNWIND range(10, 900) AS i CREATE (:Person {id: i, seen: datetime({epochSeconds: i})})");
    if (indexed) {
      run("CREATE INDEX FOR (p:Person) ON (p.seen)");
    }
    List<String> times =
        List.of("00:00Z", "02:00+02:00", "00:00:00.000001Z", "00:00Z[UTC]").stream()
            .map(time -> "2020-01-01T" + time)
            .collect(Collectors.toCollection(ArrayList::new));
    times.add("2019-12-31T19:00-05:00");
    for (String stored : times) {
      run("MATCH (p:Person {id: 1}) SET p.seen = datetime('%s')".formatted(stored));
      for (String operator : List.of("=", "<", "<=", ">", ">=")) {
        for (String time : times) {
          String test = " %s datetime('%s')".formatted(operator, time);
          assertThat(rows("MATCH (p:Person) WHERE p.seen" + test + " RETURN 1 IN collect(p.id)"))
              .as(stored + test)
              .isEqualTo(rows("RETURN datetime('" + stored + "')" + test));
        }
      }
    }
  }

  @Test
  void aDeletedNodesKeyIsFreeBeforeItsEdgesAreDeleted() {
    run("MATCH (m:Message)-[r:BY]->() DELETE m CREATE (:Message {id: 9, fresh: true}) DELETE r");
    assertThat(rows("MATCH (m:Message) RETURN m.fresh")).isEqualTo("[[true]]");
  }

  @Test
  void theEdgeOfADeletedNodeIsNotTakenForItsSuccessor() {
    run("MATCH (m:Message)-[r:BY]->(a)-[k:KNOWS]->(b) DELETE k, a CREATE (m)-[:BY]->(b) DELETE r");
    assertThat(rows("MATCH (:Message)-[:BY]->(p) RETURN p.id")).isEqualTo("[[2]]");
  }
}
