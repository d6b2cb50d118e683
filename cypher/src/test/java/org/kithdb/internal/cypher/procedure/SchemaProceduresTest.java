package org.kithdb.internal.cypher.procedure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.QueryException;

class SchemaProceduresTest extends ProcedureFixture {
  private void createTowns() {
    run("CREATE CONSTRAINT FOR (t:Town) REQUIRE t.name IS UNIQUE");
    run("CREATE INDEX FOR (t:Town) ON (t.size)");
    run(
        """
        CREATE (a:Town {name: 'a', size: 1, tags: ['x']})-[:ROAD {km: 1.5}]->(b:Town:Port {name: 'b', size: 1}),
          (a)-[:ROAD]->(:Town {name: 'c', size: 'big'}), (b)-[:ON]->(:River), ({free: true})-[:NEAR]->(a)
        """);
  }

  @Test
  void componentsAreOneRowWithOneVersionAndNameKith() {
    assertThat(rows("CALL dbms.components()"))
        .matches("\\[\\[Neo4j Kernel, \\[5.26.0], community, Kith [^\\]]+]]");
  }

  @Test
  void anUnknownPartOfApocIsNotFound() {
    assertThatThrownBy(() -> run("CALL apoc.load.json('x')"))
        .isInstanceOfSatisfying(
            QueryException.class, e -> assertThat(e.detail()).isEqualTo("ProcedureNotFound"));
  }

  @Test
  void onlyAnIndexThatExistsCanBeAwaited() {
    run("CREATE INDEX sizes FOR (t:Town) ON (t.size)");
    assertThat(rows("CALL db.awaitIndex('sizes') CALL db.awaitIndexes(1) RETURN 1"))
        .isEqualTo("[[1]]");
    refuses("CALL db.awaitIndex('sises')", "Did you mean sizes?");
  }

  @Test
  void dataGivesPropertiesRulesAndNeighboursByLabel() {
    createTowns();
    assertThat(
            rows(
                """
                CALL apoc.meta.data() YIELD label, property, type, unique, index, other, elementType
                WHERE label = 'Town' OR (label = 'ROAD' AND type <> 'RELATIONSHIP')
                RETURN property, type, unique, index, other ORDER BY property
                """))
        .isEqualTo(
            "[[ON, RELATIONSHIP, false, false, [River]], [ROAD, RELATIONSHIP, false, false, [Town, Port]],"
                + " [km, FLOAT, false, false, []], [name, STRING, true, true, []],"
                + " [size, INTEGER, false, true, []], [tags, LIST, false, false, []]]");
  }

  @Test
  void schemaGivesBothDirectionsAndExactCounts() {
    createTowns();
    assertThat(
            rows(
                """
                CALL apoc.meta.schema({sample: 10}) YIELD value
                RETURN value.Town.count, value.NEAR.count, value.Port.relationships.ROAD.direction,
                  value.Port.relationships.ON.labels, value.ROAD.properties.km.type
                """))
        .isEqualTo("[[3, 1, in, [River], FLOAT]]");
  }

  @Test
  void aSampleIsBoundedAndSpreadButMissesNoType() {
    run(
        "UNWIND range(0, 2999) AS i CREATE (n:N) SET n += apoc.map.setKey({i: i}, 'k' + i / 30, 1)");
    run("MATCH (n:N {i: 1777}) CREATE (n)-[:RARE {w: 1}]->(:M)");
    String keys =
        "CALL apoc.meta.data({sample: %d}) YIELD label, property WHERE label = 'N'"
            + " RETURN count(*), 'RARE' IN collect(property), 'k90' IN collect(property)";
    assertThat(rows(keys.formatted(10))).isEqualTo("[[13, true, true]]");
    assertThat(rows(keys.formatted(-1))).isEqualTo("[[102, true, true]]");
  }

  @Test
  void theGraphOfASchemaJoinsEveryLabelOfEachEnd() {
    createTowns();
    assertThat(
            rows(
                """
                CALL apoc.meta.subGraph({excludeLabels: ['River']}) YIELD nodes, relationships
                RETURN [n IN nodes | apoc.node.labels(n) + apoc.any.property(n, 'count')],
                  [r IN relationships | [apoc.rel.type(r), apoc.any.property(r, 'in')]]
                """))
        .isEqualTo("[[[[Port, 1], [Town, 3]], [[ROAD, 1], [ROAD, 2]]]]");
    List<?> drawn = run("CALL db.schema.visualization()").rows().getFirst();
    var town = (NodeValue) ((List<?>) drawn.get(0)).getLast();
    assertThat(town.properties()).containsEntry("indexes", List.of("size"));
    assertThat((List<?>) drawn.get(1))
        .hasSize(4)
        .anyMatch(
            it -> it instanceof EdgeValue e && e.source() == town.id() && e.target() == town.id());
    refuses(
        "CALL apoc.meta.graph() YIELD nodes UNWIND nodes AS n RETURN labels(n)", "needs a node");
  }

  @Test
  void theNodesOfASchemaHaveTheTypeOfNodes() {
    createTowns();
    assertThat(
            rows(
                "CALL db.schema.visualization() YIELD nodes, relationships RETURN valueType(nodes[0]), relationships[0] IS :: RELATIONSHIP"))
        .isEqualTo("[[NODE NOT NULL, true]]");
  }

  @Test
  void aLabelThatNodesHaveLostIsNotDescribed() {
    run("CREATE (:A)-[:R]->(:B), (:A {x: 1})-[:R]->(:B)");
    run("MATCH (a:A) REMOVE a:A SET a:C");
    assertThat(rows("CALL apoc.meta.stats() YIELD labels, relTypes RETURN labels, relTypes"))
        .isEqualTo("[[{B=2, C=2}, {()-[:R]->()=2, ()-[:R]->(:B)=2, (:C)-[:R]->()=2}]]");
  }

  @Test
  void propertyTypesGoBySetOfLabels() {
    createTowns();
    assertThat(
            rows(
                """
                CALL db.schema.nodeTypeProperties() YIELD nodeType, propertyName, propertyTypes, mandatory
                WHERE nodeType IN ['', ':`Town`', ':`River`'] RETURN propertyName, propertyTypes, mandatory
                """))
        .isEqualTo(
            "[[free, [Boolean], true], [null, null, false], [name, [String], true],"
                + " [size, [Long, String], true], [tags, [StringArray], false]]");
    assertThat(rows("CALL db.schema.relTypeProperties()"))
        .endsWith("[:`ON`, null, null, false], [:`ROAD`, km, [Double], false]]");
  }

  @Test
  void anIndexTellsHowManyOfItsValuesDiffer() {
    run("CREATE INDEX few FOR (n:N) ON (n.few)");
    run("CREATE INDEX many FOR (n:N) ON (n.many)");
    run("UNWIND range(1, 3000) AS i CREATE (:N {few: i % 7, many: i})");
    assertThat(
            rows(
                "CALL apoc.schema.nodes() YIELD name, size, valuesSelectivity"
                    + " RETURN name, size, round(size * valuesSelectivity)"))
        .isEqualTo("[[:N(few), 3000, 7.0], [:N(many), 3000, 3000.0]]");
    assertThat(rows("CALL apoc.schema.properties.distinct('N', 'few')"))
        .isEqualTo("[[[1, 2, 3, 4, 5, 6, 0]]]");
  }
}
