package org.kithdb.internal.cypher.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.query.PlanStep;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;

/** What the planner chooses and expects. That the rows are right is the random tests' concern. */
class PlannerTest {
  private static final Database DB = Database.inMemory();

  @BeforeAll
  static void createPeopleWhoFollowAFewStars() {
    DB.update(tx -> tx.query("CREATE CONSTRAINT FOR (p:Person) REQUIRE p.id IS UNIQUE"));
    DB.update(
        tx -> {
          tx.query(
              "UNWIND range(0, 3999) AS i CREATE (:Person {id: i, age: i % 100, name: 'n' + i})");
          tx.query(
              """
              MATCH (a:Person)
              UNWIND [a.id % 10, (a.id + 1) % 4000, (a.id + 2) % 4000] AS other
              MATCH (b:Person {id: other})
              CREATE (a)-[:FOLLOWS {since: a.id % 50}]->(b)
              """);
        });
  }

  @AfterAll
  static void close() {
    DB.close();
  }

  private static List<PlanStep> profile(String query) {
    return DB.read(tx -> tx.query("PROFILE " + query)).plan();
  }

  private static List<String> operators(String query) {
    return profile(query).stream().map(PlanStep::operator).toList();
  }

  @Test
  void estimatesComeFromTheData() {
    for (String query :
        List.of(
            "MATCH (p:Person) WHERE p.age < 90 RETURN p",
            "MATCH (p:Person) WHERE p.name ENDS WITH '7' RETURN p",
            "MATCH ()-[f:FOLLOWS]->() WHERE f.since > 39 RETURN f",
            "MATCH (:Person {id: 3})<-[:FOLLOWS]-(fan) RETURN fan",
            // Hubs give this forty times the rows that the mean degree would.
            "MATCH (a)-[:FOLLOWS]->()<-[:FOLLOWS]-(b) RETURN a.age + b.age AS ages, count(*)")) {
      PlanStep matched =
          profile(query).stream()
              .filter(step -> Set.of("Filter", "Expand").contains(step.operator()))
              .toList()
              .getLast();
      assertThat(matched.estimatedRows()).as(query).isCloseTo(matched.rows(), withinPercentage(50));
    }
  }

  @Test
  void groupingByAnEdgesPropertyScansTheEdges() {
    assertThat(operators("MATCH (:Person)-[f:FOLLOWS]->(:Person) RETURN f.since, count(*)"))
        .contains("EdgeScan")
        .doesNotContain("Expand");
  }

  @Test
  void aCycleIsClosedByIntersection() {
    assertThat(
            operators("MATCH (a)-[:FOLLOWS]->(b)-[:FOLLOWS]->(c)<-[:FOLLOWS]-(a) RETURN count(*)"))
        .contains("Intersect");
  }

  @Test
  void distinctIsLeftOutOnlyWhereNoRowCanRepeat() {
    String reach = "MATCH (me:Person {id: 50})-[:FOLLOWS*1..2]->(p)";
    assertThat(operators(reach + " WITH DISTINCT me, p RETURN p.id")).doesNotContain("Distinct");
    assertThat(operators(reach + "-[:FOLLOWS]->(q) WITH DISTINCT me, q RETURN q.id"))
        .contains("Distinct");
  }

  @Test
  void nodeWithNoEdgesGetsAPlanOfItsOwn() {
    try (Database db = Database.inMemory()) {
      db.update(tx -> tx.query("CREATE CONSTRAINT FOR (u:User) REQUIRE u.id IS UNIQUE"));
      db.update(tx -> tx.query("CREATE INDEX FOR (p:Post) ON (p.day)"));
      db.update(
          tx -> {
            tx.query(
                """
                UNWIND range(0, 9) AS i CREATE (u:User {id: i})
                WITH u UNWIND range(1, 3000) AS n CREATE (u)<-[:BY]-(:Post {day: n * 10 + u.id})""");
            tx.query(
                "MATCH (a:User), (b:User) WHERE a.id > 1 OR (a.id = 1 AND b.id = 2) CREATE (a)-[:FOLLOWS]->(b)");
          });
      String newest =
          """
          PROFILE MATCH (:User {id: $id})-[:FOLLOWS*1..2]->(:User)<-[:BY]-(p:Post)
          WITH DISTINCT p RETURN p.day ORDER BY p.day DESC LIMIT 3""";
      assertThat(db.read(tx -> tx.query(newest, Map.of("id", 5))).plan())
          .extracting(PlanStep::operator)
          .contains("IndexSeek");
      assertThat(db.read(tx -> tx.query(newest, Map.of("id", 0))).plan())
          .allSatisfy(step -> assertThat(step.rows()).isLessThan(100))
          .last()
          .satisfies(step -> assertThat(step.estimatedRows()).isLessThan(1));
    }
  }

  @Test
  void everyOperatorHasATimeAfterProfile() {
    assertThat(profile("MATCH (p:Person) WHERE p.age > 5 RETURN p.age, count(*) ORDER BY p.age"))
        .allSatisfy(step -> assertThat(step.time()).isPositive());
  }

  @Test
  void aDerivedCountStandsForASubqueryOfJustItsPattern() {
    Pattern sale =
        Pattern.node("buyer", "Customer").and("item", "Item").edge("buyer", "BOUGHT", "item");
    Pattern listed =
        sale.and("shop", "Shop")
            .edge("shop", "SELLS", "item")
            .edge("visit", "buyer", "VISITED", "shop");
    try (Database db = Database.inMemory()) {
      db.update(
          tx -> {
            Stream.<Declaration>of(
                    Nodes.of("Customer"),
                    Nodes.of("Item"),
                    Nodes.of("Shop"),
                    Edges.of("Customer", "BOUGHT", "Item"),
                    Edges.of("Shop", "SELLS", "Item"),
                    Edges.of("Customer", "VISITED", "Shop"),
                    DerivedCount.of("sales", sale, "item"),
                    DerivedCount.of("purchases", listed, "visit"))
                .forEach(tx::declare);
            tx.query(
                """
                CREATE (c:Customer {age: 9})-[:BOUGHT]->(i:Item)<-[:BOUGHT]-(c), (:Item), (:Customer)-[:BOUGHT]->(i),
                  (c)-[:VISITED]->(:Shop)-[:SELLS]->(i)
                """);
          });
      String sales = "RETURN sum(COUNT { (i)<-[:BOUGHT]-(c) %s})";
      assertCounts(db, "MATCH (i:Item) " + sales.formatted(""), 3, "i.sales");
      assertCounts(db, "MATCH (i:Item) " + sales.formatted("WHERE c.age = 9"), 2, "COUNT");
      assertCounts(db, "MATCH (i) " + sales.formatted(""), 3, "COUNT");
      String purchases = "RETURN sum(COUNT { (c)-[:BOUGHT]->()<-[:SELLS]-(s) })";
      assertCounts(db, "MATCH (c)-[v:VISITED]->(s) " + purchases, 2, "v.purchases");
      assertCounts(db, "MATCH (c)-[:VISITED]->(s) WITH DISTINCT c, s " + purchases, 2, "COUNT");
    }
  }

  private static void assertCounts(Database db, String query, long sum, String by) {
    QueryResult result = db.read(tx -> tx.query("PROFILE " + query));
    assertThat(result.rows()).as(query).containsExactly(List.of(sum));
    assertThat(result.plan().getLast().details()).as(query).contains(by);
  }
}
