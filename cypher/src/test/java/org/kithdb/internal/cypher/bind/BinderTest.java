package org.kithdb.internal.cypher.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.cypher.Cypher;
import org.kithdb.error.LimitException;
import org.kithdb.query.QueryException;

/** What the TCK leaves open: the words and places of errors, and the forms that it does not try. */
class BinderTest {
  private static final String GRAPH =
      "CREATE (a:P {id: 1})-[:K {w: 1}]->(:P {id: 2})<-[:K {w: 2}]-(:P {id: 3})";

  @Test
  void anErrorShowsItsLineAndMarksItsColumn() {
    assertThatThrownBy(() -> Cypher.standard().prepare("MATCH (person)\nRETURN persn.name"))
        .hasMessage(
            """
            Line 2, column 8: The variable persn is not defined. Did you mean person?
              RETURN persn.name
                     ^""");
  }

  @Test
  void aMistypedNameIsGivenTheNearOne() {
    assertRefused("MATCH p = () RETURN lenght(p)", 21, "Did you mean length?");
    assertRefused("CALL db.lables()", 1, "Did you mean db.labels?");
    assertRefused("CALL db.labels() YIELD labl RETURN labl", 24, "Did you mean label?");
  }

  @Test
  void aShortNameIsNotGivenAFarOne() {
    assertThatThrownBy(() -> Cypher.standard().prepare("RETURN f()"))
        .hasMessageNotContaining("Did you mean");
  }

  @Test
  void otherProductsLibrariesAreRefusedByName() {
    assertRefused("RETURN distance(1, 2)", 8, "Write point.distance()");
    assertRefused("RETURN apoc.coll.summ([1])", 8, "Did you mean apoc.coll.sum?");
    assertRefused("CALL gds.pageRank.stream('g')", 1, "does not support GDS");
  }

  @Test
  void aPatternTooLongToPlanIsRefused() {
    for (String clause : List.of("MATCH", "MERGE")) {
      assertThatThrownBy(
              () ->
                  Cypher.standard()
                      .prepare(clause + " (a)" + "-[:K]->()".repeat(101) + " RETURN a"))
          .isInstanceOf(LimitException.class)
          .hasMessageContaining("more than 100 relationships");
    }
  }

  @Test
  void aDroppedVariableIsSaidToBeOutOfScope() {
    assertRefused("MATCH (a), (b) WITH a RETURN b", 30, "b is out of scope");
    assertRefused("MATCH (a) CALL { RETURN a.id AS id } RETURN id", 25, "a is out of scope");
  }

  @Test
  void aWrongTypeIsNamedAtItsOperand() {
    assertRefused("WITH 1 AS x RETURN toUpper(x)", 28, "toUpper() needs a string, not an integer.");
    assertRefused(
        "WITH 1 AS x MATCH (x) RETURN x",
        20,
        "x is an integer, but the pattern uses it as a node.");
  }

  @Test
  void aValueThatProvesNoNodeIsReportedAtItsPattern() {
    assertThatThrownBy(() -> rows("UNWIND [1, 'a'] AS x MATCH (x)-->() RETURN x"))
        .isInstanceOf(QueryException.class)
        .hasMessageStartingWith("Line 1, column 29: x stands for a node");
  }

  @Test
  void aPatternBesideAnAggregateCannotReuseAnUngroupedName() {
    assertRefused("MATCH (a) RETURN count(*) + size([(a)-->() | 1])", 36, "not grouped by it");
  }

  @Test
  void anInnerNameHidesAGroupingKey() {
    assertThat(rows("MATCH (a {id: 2})--(b) RETURN a.id, [a IN [{id: count(b) * 10}] | a.id]"))
        .isEqualTo("[[2, [20]]]");
  }

  @Test
  void orderByReadsARedefinedNameAsTheNewColumn() {
    assertThat(rows("UNWIND [1, 2, 3] AS x RETURN DISTINCT -x AS x ORDER BY -x"))
        .isEqualTo("[[-1], [-2], [-3]]");
  }

  @Test
  void theMiddleOfAChainOfComparisonsIsEvaluatedOnce() {
    assertThat(rows("UNWIND range(1, 200) AS i WITH i WHERE 0.5 < rand() < 0.5 RETURN count(*)"))
        .isEqualTo("[[0]]");
    assertThat(rows("UNWIND [1, 2, 3] AS x RETURN 1 < x * 1 < x * 2 < 5"))
        .isEqualTo("[[false], [true], [false]]");
  }

  @Test
  void outerVariablesOutliveAnAggregateInASubquery() {
    assertThat(
            rows(
                "MATCH (n) WHERE EXISTS { MATCH (n)--() WITH count(*) AS c WHERE c = n.id } RETURN n.id ORDER BY n.id"))
        .isEqualTo("[[1], [2]]");
  }

  @Test
  void theOlderTestsOfPatternsAndPropertiesWork() {
    assertThat(rows("MATCH (n {id: 2}) RETURN size((n)--()), exists((n)-->()), exists(n.id)"))
        .isEqualTo("[[2, false, true]]");
  }

  @Test
  void aMapProjectionOverridesPropertiesAndKeepsNull() {
    assertThat(rows("MATCH (n {id: 1}) OPTIONAL MATCH (m:Q) RETURN n {.*, id: 7}, m {.id}"))
        .isEqualTo("[[{id=7}, null]]");
  }

  @Test
  void aNewNodeMayReadAnEdgeFromEarlierInItsClause() {
    assertThat(rows("CREATE ()-[r:T {x: 1}]->(), (b {y: r.x}) RETURN b.y")).isEqualTo("[[1]]");
  }

  @Test
  void theDeepestSubqueriesCompile() {
    assertThat(
            rows("EXPLAIN RETURN " + "COUNT { MATCH ({id: ".repeat(30) + "1" + "}) }".repeat(30)))
        .isEqualTo("[]");
  }

  private static void assertRefused(String query, int column, String words) {
    assertThatThrownBy(() -> Cypher.standard().prepare(query))
        .isInstanceOf(QueryException.class)
        .hasMessageStartingWith("Line 1, column " + column + ": ")
        .hasMessageContaining(words);
  }

  private static String rows(String query) {
    try (var database = Database.inMemory()) {
      database.write(tx -> tx.query(GRAPH, Map.of()));
      return database.write(tx -> tx.query(query, Map.of())).rows().toString();
    }
  }
}
