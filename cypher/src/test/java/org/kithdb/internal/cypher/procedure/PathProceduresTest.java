package org.kithdb.internal.cypher.procedure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.error.LimitException;

class PathProceduresTest extends ProcedureFixture {
  @BeforeEach
  void createARingWithAShortCut() {
    run(
        """
        CREATE (a:P {n: 'a'})-[:K]->(b:P:E {n: 'b'})-[:L]->(c:C {n: 'c'})-[:N]->({n: 'u'})-[:M]->(a),
          (a)-[:L]->(c)
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '~',
      textBlock =
          """
          {} => a ab abc abcu ac acu acua
          {bfs: false} => a ab abc abcu ac acu acua
          {relationshipFilter: 'K>|<M'} => a ab au
          {minLevel: 3} => abcu acua
          {labelFilter: '+P'} => a ab
          {labelFilter: '-E'} => a ac acu acua
          {labelFilter: '/C|/E'} => ab ac
          {labelFilter: '/C|/E', minLevel: 2} => abc
          {labelFilter: '>P:E|>C'} => ab abc ac
          {labelFilter: '/P', filterStartNode: true} => a
          {endNodes: [b], terminatorNodes: [c]} => ab abc ac
          {allowlistNodes: [b]} => a ab
          {denylistNodes: [c]} => a ab
          {uniqueness: 'NODE_PATH'} => a ab abc abcu ac acu
          {uniqueness: 'NODE_GLOBAL'} => a ab ac acu
          {uniqueness: 'RELATIONSHIP_GLOBAL'} => a ab abc ac acu acua
          {limit: 3} => a ab ac
          """)
  void anExpansionFollowsItsSettings(String settings, String paths) {
    assertThat(
            rows(
                """
                MATCH (a {n: 'a'}), (b:E), (c:C)
                CALL apoc.path.expandConfig(a, apoc.map.merge({relationshipFilter: '>', maxLevel: 3}, %s))
                YIELD path WITH apoc.text.join([x IN nodes(path) | x.n], '') AS text ORDER BY text
                RETURN apoc.text.join(collect(text), ' ')
                """
                    .formatted(settings)))
        .isEqualTo("[[" + paths + "]]");
  }

  @Test
  void aSubgraphHasAllRelationshipsAmongItsNodes() {
    assertThat(
            rows(
                """
                MATCH (a {n: 'a'}) CALL apoc.path.subgraphAll(a, {maxLevel: 1, relationshipFilter: '>'})
                YIELD nodes, relationships RETURN size(nodes), size(relationships)
                """))
        .isEqualTo("[[3, 3]]");
    assertThat(
            rows(
                "MATCH (c:C) CALL apoc.path.subgraphNodes(c, {labelFilter: '/X', optional: true})"
                    + " YIELD node RETURN node"))
        .isEqualTo("[[null]]");
  }

  @Test
  void anEndlessExpansionEndsAtALimitOfRowsOrOfMemory() {
    String endless = "MATCH (c:C) CALL apoc.path.expandConfig(c, {uniqueness: 'NONE'}) YIELD path ";
    assertThat(run(endless + "RETURN length(path) LIMIT 5").rows()).hasSize(5);
    var statement = Cypher.standard().prepare(endless + "RETURN count(*)");
    var small = QueryOptions.defaults().withMemoryLimit(1 << 20);
    assertThatThrownBy(() -> db.read(tx -> statement.run(tx, Map.of(), small)))
        .isInstanceOf(LimitException.class);
  }

  @Test
  void eachCallGivesItsMemoryBack() {
    var statement =
        Cypher.standard()
            .prepare(
                "MATCH (c:C) UNWIND range(1, 5000) AS i CALL apoc.path.spanningTree(c, {}) YIELD path"
                    + " CALL apoc.path.subgraphAll(c, {}) YIELD nodes RETURN count(*)");
    var small = QueryOptions.defaults().withMemoryLimit(1 << 20);
    assertThat(db.read(tx -> statement.run(tx, Map.of(), small)).rows().toString())
        .isEqualTo("[[20000]]");
  }

  @Test
  void whatItCannotDoIsRefusedByName() {
    refuses(
        "MATCH (c:C) CALL apoc.path.expand(c, 'K>,L>', '', 1, 2) YIELD path RETURN 1", "sequences");
    refuses(
        "MATCH (c:C) CALL apoc.path.expandConfig(c, {uniqueness: 'NODE_LEVEL'}) YIELD path RETURN 1",
        "NODE_LEVEL");
  }
}
