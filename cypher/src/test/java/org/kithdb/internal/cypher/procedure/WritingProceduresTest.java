package org.kithdb.internal.cypher.procedure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.error.ConstraintException;
import org.kithdb.query.Changes;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

class WritingProceduresTest extends ProcedureFixture {
  private static final String MERGE_ALL =
      "MATCH (n:N) WITH n ORDER BY n.i WITH collect(n) AS all"
          + " CALL apoc.refactor.mergeNodes(all, %s) YIELD node ";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "RETURN 'no index'",
        "CREATE INDEX FOR (n:B) ON (n.id)",
        "CREATE CONSTRAINT FOR (n:A) REQUIRE (n.id, n.part) IS UNIQUE",
        "CREATE INDEX FOR (n:A) ON (n.id, n.absent)"
      })
  void aMergeSeesEarlierRowsWhateverTheIndexes(String schema) {
    run(schema);
    run("CREATE (:A {id: 1, part: 'other'}), (:B {id: 1, part: 'p'})");
    assertThat(
            rows(
                """
                UNWIND [1, 2, 1.0] AS id
                CALL apoc.merge.node(['A', 'B'], {id: id, part: 'p'}, {made: true}, {met: true}) YIELD node
                RETURN node.id, node.made, node.met
                """))
        .isEqualTo("[[1, true, true], [2, true, null], [1, true, true]]");
    assertThat(rows("MATCH (n) RETURN count(n)")).isEqualTo("[[4]]");
  }

  @Test
  void aMergedRelationshipHasItsDirectionAndItsProperties() {
    run(
        "CREATE (a:A)-[:R {k: 1}]->(b:B), (b)-[:R {k: 2}]->(a), (a)-[:R {k: 2}]->(:B {other: true})");
    assertThat(
            run("""
                MATCH (a:A), (b:B) WHERE b.other IS NULL UNWIND [1, 2, 2] AS k
                CALL apoc.merge.relationship(a, 'R', {k: k}, {made: k}, b, {met: k}) YIELD rel
                RETURN rel.k, rel.made, rel.met
                """)
                .rows()
                .toString())
        .isEqualTo("[[1, null, 1], [2, 2, 2], [2, 2, 2]]");
  }

  @Test
  void aMergeFindsRelationshipsOfEveryTableAndAtHubs() {
    String merge =
        """
        UNWIND range(1, 1200) AS i
        CALL apoc.merge.node(['Hub'], {id: 0}) YIELD node AS hub
        CALL apoc.merge.node(['Leaf'], {id: i}) YIELD node AS leaf
        CALL apoc.merge.relationship(hub, 'T' + i % 300, {}, {}, leaf) YIELD rel AS out
        CALL apoc.merge.relationship(leaf, 'BUSY', {}, {}, hub) YIELD rel RETURN count(*)
        """;
    assertThat(run(merge).changes().edgesCreated()).isEqualTo(2400);
    assertThat(run(merge).changes()).isEqualTo(Changes.NONE);
  }

  @Test
  void namesStayText() {
    assertThat(
            rows(
                "CALL apoc.merge.node(['a`) DELETE n //'], {`k``}`: 1}) YIELD node"
                    + " RETURN labels(node), keys(node)"))
        .isEqualTo("[[[a`) DELETE n //], [k`}]]]");
  }

  @Test
  void badInputIsRefusedAndChangesNothing() {
    refuses("CALL apoc.merge.node(['A'], {})", "at least one property");
    refuses("CALL apoc.merge.node(['A'], {id: null})", "id is null");
    refuses("CALL apoc.merge.node(['A'], {id: {a: 1}})", "cannot store a map");
    refuses("CALL apoc.merge.node(['A'], {id: 1}, {x: [[1]]})", "Line 1, column 1: The property x");
    refuses("CALL apoc.create.node([''], {})", "needs a name");
    refuses("CALL apoc.create.addLabels(12345, ['A'])", "not the id of a node");
    refuses("CALL apoc.create.addLabels('x', ['A'])", "not the id of a node");
    refuses(
        "CREATE (a) WITH a CALL apoc.create.relationship(a, 'R', {}, null) YIELD rel RETURN 1",
        "a node as to");
    refuses(
        "CREATE (a) DELETE a WITH a CALL apoc.create.addLabels(a, ['A']) YIELD node RETURN 1",
        "deleted");
    assertThat(rows("MATCH (n) RETURN n")).isEqualTo("[]");
    assertThatThrownBy(() -> db.read(tx -> tx.query("CALL apoc.create.node([], {})")))
        .hasMessageContaining("only reads");
  }

  @Test
  void labelsAndPropertiesChangeUnderConstraints() {
    run("CREATE CONSTRAINT FOR (n:U) REQUIRE n.id IS UNIQUE");
    run("CREATE (:U {id: 1}), (:A:B {id: 1, old: 0})");
    assertThatThrownBy(
            () -> run("MATCH (a:A) CALL apoc.create.addLabels(a, ['U']) YIELD node RETURN 1"))
        .isInstanceOf(ConstraintException.class);
    assertThat(
            rows(
                """
                MATCH (a:A)
                CALL apoc.create.setProperties(elementId(a), ['id', 'old'], [2, null]) YIELD node AS b
                CALL apoc.create.setLabels([id(a)], ['B', 'U']) YIELD node AS c
                MATCH (u:U:B) RETURN apoc.coll.sort(labels(a)), properties(u)
                """))
        .isEqualTo("[[[B, U], {id=2}]]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          {} => 3, 2, [[R, 1], [R, 2], [S, 3], [T, 4]]
          {properties: 'discard', mergeRels: true} => 1, 2, [[R, 1], [S, 3], [T, 4]]
          {mergeRels: true, produceSelfRel: false} => 3, 2, [[R, [1, 2]], [T, 4]]
          {properties: {i: 'combine', `.*`: 'discard'}, mergeRels: true} => [1, 2, 3], 2, [[R, 1], [S, 3], [T, 4]]
          """)
  void mergedNodesFollowTheSettings(String settings, String expected) {
    run(
        """
        CREATE (a:N {i: 1})-[:R {w: 1}]->(t), (b:N:Extra {i: 2, x: 2})-[:R {w: 2}]->(t),
          (a)-[:S {w: 3}]->(b), (t)-[:T {w: 4}]->(:N {i: 3})
        """);
    assertThat(
            rows(
                MERGE_ALL.formatted(settings)
                    + "MATCH (node:Extra)-[r]-() WITH DISTINCT node, r ORDER BY type(r), r.w"
                    + " RETURN node.i, node.x, collect([type(r), r.w])"))
        .isEqualTo("[[" + expected + "]]");
    assertThat(rows("MATCH (n) RETURN count(n)")).isEqualTo("[[2]]");
  }

  @Test
  void uniqueValuesMayMoveToTheMergedNodeAndItsRelationships() {
    run("CREATE CONSTRAINT FOR (n:N) REQUIRE n.i IS UNIQUE");
    run("CREATE CONSTRAINT FOR ()-[r:R]-() REQUIRE r.w IS UNIQUE");
    run("CREATE (:N {i: 1}), (:N {i: 2})-[:R {w: 1}]->()");
    assertThat(rows(MERGE_ALL.formatted("{}") + "MATCH (node)-[r]->() RETURN node.i, r.w"))
        .isEqualTo("[[2, 1]]");
  }

  @Test
  void whatAMergeDeletedIsNeverMistakenForWhatReplacedIt() {
    run("CREATE (:A {i: 1}), (:B {i: 2})-[:R {w: 1}]->(:C)");
    String merge = "MATCH (a:A), (b:B)-[r]->() CALL apoc.refactor.mergeNodes([a, b]) YIELD node ";
    refuses(merge + "RETURN b.i", "deleted");
    refuses(merge + "RETURN r.w", "deleted");
    refuses(merge + "SET r.w = 2", "deleted");
    refuses(merge + "CREATE (b)-[:R]->(a)", "deleted");
    assertThat(
            rows(
                merge
                    + "CREATE (:B {i: 9}) DELETE r WITH b, r, node OPTIONAL MATCH (b)--(x)"
                    + " RETURN type(r), x, [(node)-[s]->() | s.w]"))
        .isEqualTo("[[R, null, [1]]]");
  }

  @Test
  void aDeclaredSchemaHolds() {
    db.declare(
        Nodes.of("N").key("i", Type.LONG),
        Nodes.of("Note").key("id", Type.STRING),
        Edges.of("N", "NEAR", "N").undirected(),
        Edges.of("Note", "ABOUT", "N").single());
    run("CREATE (:N {i: 1}), (b:N {i: 2})-[:NEAR]->(:N {i: 3}), (:Note {id: 'x'})-[:ABOUT]->(b)");
    refuses("CALL apoc.merge.node(['N'], {i: 'one'})", "needs an integer for its key");
    assertThat(
            run("""
                CALL apoc.merge.node(['N'], {i: 2.0}) YIELD node AS b MATCH (c:N {i: 3})
                CALL apoc.merge.relationship(b, 'NEAR', {}, {}, c) YIELD rel RETURN rel
                """)
                .changes())
        .isEqualTo(Changes.NONE);
    assertThat(
            rows(
                """
                MATCH (a:N {i: 1}), (b:N {i: 2}), (:Note)-[about]->()
                CALL apoc.refactor.mergeNodes([a, b], {properties: 'discard'}) YIELD node
                DELETE about WITH node MATCH (node)-[r]-() RETURN node.i, type(r) ORDER BY type(r)
                """))
        .isEqualTo("[[1, ABOUT], [1, NEAR]]");
  }
}
