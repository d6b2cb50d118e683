package org.kithdb.internal.cypher.update;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PlanStep;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Type;

/** Graphs with more labels, types and keys than get tables or columns of their own. */
class WideGraphTest extends GraphFixture {
  /** Uses up the relations that a table gets unasked, so that the edges after it are shared. */
  @BeforeEach
  void fillTheFirstRelations() {
    run(
        "CREATE (n:N) CREATE (n)-[:F1]->(n), (n)-[:F2]->(n), (n)-[:F3]->(n), (n)-[:F4]->(n) DETACH DELETE n");
    run(
        "CREATE (a:N {k: 1})-[:T {w: 1}]->(b:N {k: 2})-[:U {w: 2}]->(c:M {k: 3}), (c)-[:T {w: 3}]->(a), (b)-[:T {w: 4}]->(b)");
    assertThat(db.<Integer>read(tx -> tx.count(GraphReader.of(tx).schema().sharedEdges())))
        .isEqualTo(4);
  }

  @Test
  void sharedEdgesAreFollowedInEachDirectionAndALoopComesOnce() {
    assertThat(rows("MATCH ({k: 2})-[r]->() RETURN r.w ORDER BY r.w")).isEqualTo("[[2], [4]]");
    assertThat(rows("MATCH ({k: 2})<-[r]-() RETURN r.w ORDER BY r.w")).isEqualTo("[[1], [4]]");
    assertThat(rows("MATCH ({k: 2})-[r:T|U|T]-() RETURN r.w ORDER BY r.w"))
        .isEqualTo("[[1], [2], [4]]");
    assertThat(rows("MATCH (a)-[r:T]-(a) RETURN r.w")).isEqualTo("[[4]]");
    assertThat(rows("MATCH (:N)-[r]-(:M) RETURN r.w ORDER BY r.w")).isEqualTo("[[2], [3]]");
  }

  @Test
  void aPathUsesASharedEdgeOnce() {
    assertThat(rows("MATCH ({k: 1})-[:T]-()-[r:T]-() RETURN r.w")).isEqualTo("[[4]]");
    assertThat(rows("MATCH p = (a {k: 1})-[*]->(a) RETURN length(p) AS l ORDER BY l"))
        .isEqualTo("[[3], [4]]");
    assertThat(
            rows(
                "MATCH p = shortestPath(({k: 1})-[*]->({k: 3})) RETURN [r IN relationships(p) | type(r)]"))
        .isEqualTo("[[[T, U]]]");
  }

  @Test
  void aDeletedSharedEdgeKeepsItsTypeAndEnds() {
    refuses("MATCH (n:M) DELETE n", "has a relationship of type");
    assertThat(rows("MATCH ()-[r:U]->() DELETE r RETURN type(r), startNode(r).k"))
        .isEqualTo("[[U, 2]]");
    assertThat(rows("CALL db.relationshipTypes()")).isEqualTo("[[T]]");
    assertThat(run("MATCH (n {k: 2}) DETACH DELETE n").changes().edgesDeleted()).isEqualTo(2);
  }

  @Test
  void aStaleIdOrOneOfAnotherGraphFindsNothing() {
    List<Object> ids =
        run("MATCH ()-[r:U]->(n) RETURN id(n), elementId(n), id(r), elementId(r), n, r")
            .rows()
            .getFirst();
    assertThat(ids.get(1)).asString().matches("4:[-0-9a-f]{36}:" + ((NodeValue) ids.get(4)).id());
    assertThat(ids.get(3)).asString().matches("5:[-0-9a-f]{36}:" + ((EdgeValue) ids.get(5)).id());
    String find =
        """
        RETURN COUNT { MATCH (n) WHERE id(n) = %s }, COUNT { MATCH (n) WHERE elementId(n) = '%s' },
          COUNT { MATCH ()-[r]->() WHERE id(r) = %s }, COUNT { MATCH ()-[r]->() WHERE elementId(r) IN ['%s'] }"""
            .formatted(ids.toArray());
    assertThat(rows(find)).isEqualTo("[[1, 1, 1, 1]]");
    assertThat(rows(find.replaceAll(":[-0-9a-f]{36}:", ":" + new UUID(1, 2) + ":")))
        .isEqualTo("[[1, 0, 1, 0]]");

    run("MATCH (n:M) DETACH DELETE n");
    run("MATCH (b {k: 2}) CREATE (b)-[:U]->(n:M), (b)-[:U]->(n)");
    assertThat(rows(find)).isEqualTo("[[0, 0, 0, 0]]");
    assertThat(rows("MATCH (n:M) WITH n, id(n) AS i MATCH (m) WHERE id(m) = i RETURN m = n"))
        .isEqualTo("[[true]]");
  }

  @Test
  void aCachedPlanSeesWhatItsNamesComeToMean() {
    String read = "MATCH (a:Late)-[r:LATE]->() RETURN r.late";
    assertThat(run(read).warnings()).hasSize(3);
    run("MATCH (a:N {k: 1}) SET a:Late CREATE (a)-[:LATE {late: 1}]->(a)");
    assertThat(run(read).warnings()).isEmpty();
    assertThat(rows(read)).isEqualTo("[[1]]");
    run("MATCH (a:M) SET a:Late CREATE (a)-[:LATE {late: 1}]->(a)");
    assertThat(rows(read)).isEqualTo("[[1], [1]]");
    assertThat(rows("MATCH (n:N) RETURN count(n)")).isEqualTo("[[2]]");
    run("MATCH (a:N {k: 1}) REMOVE a:N");
    assertThat(rows("MATCH (n:N) RETURN count(n)")).isEqualTo("[[1]]");
  }

  @Test
  void mergeSeesTheNamesThatItsEarlierRowsMade() {
    run("MATCH (a:N {k: 1}) UNWIND [1, 1, 1] AS i MERGE (a)-[:NEW {fresh: i}]->(:N:Fresh)");
    assertThat(rows("MATCH (n:Fresh) RETURN count(n)")).isEqualTo("[[1]]");
  }

  @Test
  void aNewNameLeavesTheLayout() {
    Layout before = db.read(Layout::of);
    run("MATCH (a:N {k: 1}) SET a:Other, a.other = 1 CREATE (a)-[:OTHER]->(a)");
    assertThat(db.<Layout>read(Layout::of)).isSameAs(before);
  }

  @Test
  void aScanReadsOnlyTheNodesWithItsLabel() {
    run(
        "UNWIND range(1, 2000) AS i CREATE (j:Job {i: i}) WITH j WHERE j.i % 1000 = 0 SET j:Pending");
    PlanStep scan = run("PROFILE MATCH (j:Job:Pending) RETURN j").plan().getFirst();
    assertThat(scan.rows()).isEqualTo(2);
    assertThat(scan.estimatedRows()).isEqualTo(2);
  }

  @Test
  void aColumnDoesNotHideTheValuesThatDoNotFitIt() {
    run("UNWIND range(1, 200) AS i CREATE (:Job {i: i})");
    String top = "MATCH (j:Job) WHERE j.i > 198 RETURN j.i ORDER BY j.i LIMIT 2";
    assertThat(rows(top)).isEqualTo("[[199], [200]]");
    run("CREATE (:Job {i: 198.5}), (:Job {i: 'x'})");
    assertThat(rows(top)).isEqualTo("[[198.5], [199]]");
  }

  @Test
  void aDerivedListOrderedByTimeTellsApartTheTimesOfOneMillisecond() {
    Pattern sent = Pattern.node("m", "Mail").and("b", "Box").edge("m", "IN", "b");
    db.declare(
        Nodes.of("Mail").property("at", Type.DATETIME),
        Nodes.of("Box"),
        Edges.of("Mail", "IN", "Box").single(),
        DerivedList.of("mail", sent, "m").per("b").orderBy("m.at"));
    run(
        "CREATE (b:Box) WITH b UNWIND range(1, 500) AS i CREATE (:Mail {at: datetime({epochSeconds: i})})-[:IN]->(b)");
    String later =
        "MATCH (:Box)<-[:IN]-(m:Mail) WHERE m.at > datetime('2020-01-01T00:00:00.0001Z') RETURN m.at";
    assertThat(rows(later)).isEqualTo("[]");
    run(
        "MATCH (b:Box) UNWIND ['1', '2'] AS n CREATE (:Mail {at: datetime('2020-01-01T00:00:00.000' + n + 'Z')})-[:IN]->(b)");
    assertThat(run("EXPLAIN " + later).plan().toString()).contains("ListScan");
    assertThat(rows(later)).isEqualTo("[[2020-01-01T00:00:00.000200Z]]");
  }

  @Test
  void anUnderscoreIsALabelLikeAnyOther() {
    run("CREATE (:_ {u: 1}), ({u: 2})");
    assertThat(rows("MATCH (n:_) RETURN n.u, labels(n)")).isEqualTo("[[1, [_]]]");
  }
}
