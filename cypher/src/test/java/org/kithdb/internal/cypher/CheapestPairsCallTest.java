package org.kithdb.internal.cypher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.Database;
import org.kithdb.error.KithException;

/** The links that only Cypher can give {@code cheapest_pairs}. */
class CheapestPairsCallTest {
  private static final String SEARCH =
      """
      MATCH (a {name: 'a'}), (d {name: 'd'})
      CALL cheapest_pairs({fromNodeIds: [id(a)], toNodeIds: [id(d)], linksOf: $linksOf})
      YIELD distance RETURN distance
      """;

  private final Database db = Database.inMemory();

  @BeforeEach
  void drawTheMap() {
    db.update(
        tx ->
            tx.query(
                """
                CREATE (a:City {name: 'a'})-[:ROAD {km: 10, speed: 10}]->(d:Port {name: 'd'}),
                  (a)-[:ROAD {km: 10, speed: 40}]->(:City)<-[:ROAD {km: 20, speed: 40}]-(d)
                """));
  }

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void aStatementGivesEachNodesLinks() {
    String hours =
        """
        MATCH (here)-[road:ROAD]-(next) WHERE id(here) = $nodeId
        RETURN toFloat(road.km) / road.speed AS weight, id(next) AS nodeId
        """;

    assertThat(db.read(tx -> tx.query(SEARCH, Map.of("linksOf", hours))).column("distance"))
        .isEqualTo(List.of(0.75));
  }

  @Test
  void aListOfMapsGivesAllLinks() {
    String statement =
        """
        MATCH (x)-[road]->(y)
        WITH collect({fromNodeId: id(x), toNodeId: id(y), weight: road.speed}) AS links
        MATCH (a {name: 'a'}), (middle:City) WHERE middle <> a
        CALL cheapest_pairs({fromNodeIds: [id(a)], toNodeIds: [id(middle)], links: links})
        YIELD distance RETURN distance
        """;

    assertThat(db.read(tx -> tx.query(statement)).column("distance")).isEqualTo(List.of(40.0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          RETURN $nodeId AS nodeId                          | must return nodeId and weight
          RETURN $nodeId AS nodeId, null AS weight          | a number as weight
          RETURN $nodeId AS nodeId, -1 AS weight            | weighs -1.0
          RETURN -5 AS nodeId, 1 AS weight                  | No node has the nodeId -5
          CREATE (n) RETURN id(n) AS nodeId, 1 AS weight    | may only read
          CALL cheapest_pairs([], [], null, null, "any")    | cannot start a search
          """)
  void aStatementThatGivesNoLinksIsRefused(String linksOf, String cause) {
    assertThatThrownBy(() -> db.update(tx -> tx.query(SEARCH, Map.of("linksOf", linksOf))))
        .isInstanceOf(KithException.class)
        .hasMessageContaining(cause);
  }
}
