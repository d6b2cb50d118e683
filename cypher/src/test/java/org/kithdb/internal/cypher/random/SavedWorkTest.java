package org.kithdb.internal.cypher.random;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.query.PlanStep;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Type;

/** The work that plans leave out, and that leaving it out changes no answer. */
class SavedWorkTest {
  private static final QueryOptions AS_WRITTEN = QueryOptions.defaults().withOptimizer(false);

  private final Database db = Database.inMemory();

  @AfterEach
  void close() {
    db.close();
  }

  @Test
  void countsComeFromStoredCountsAndDegrees() {
    write("CREATE (h:Hub) WITH h UNWIND range(1, 50) AS i CREATE (h)-[:T]->(:Leaf {i: i})");
    write("MATCH (n:Leaf) WHERE n.i <= 5 SET n:Red");

    counts("MATCH (n) RETURN count(n)", "NodeCount", 51);
    counts("MATCH (n:Red) RETURN count(*)", "NodeCount", 5);
    counts("MATCH (n:Missing) RETURN count(*)", "NodeCount", 0);
    counts("UNWIND [1, 2] AS i MATCH (n:Leaf) RETURN count(n)", "NodeCount", 100);
    counts("MATCH ()-[r:T]->() RETURN count(r)", "EdgeCount", 50);
    counts("MATCH ()<-[r]-() RETURN count(*)", "EdgeCount", 50);
    counts("MATCH (h:Hub) WITH h LIMIT 1 MATCH (h)-[r]-() RETURN count(r)", "Degree", 50);
  }

  private void counts(String query, String operator, long expected) {
    QueryResult result = db.read(tx -> tx.query("PROFILE " + query));
    assertThat(result.rows()).as(query).hasToString("[[" + expected + "]]");
    assertThat(result.plan()).extracting(PlanStep::operator).as(query).contains(operator);
    assertThat(result.plan()).allSatisfy(step -> assertThat(step.rows()).isLessThan(3));
  }

  @Test
  void countsAgreeWithListingOnEveryKindOfRelation() {
    var random = new SplittableRandom(1);
    for (int graph = 0; graph < 4; graph++) {
      try (Database database = RandomGraph.create(random, graph % 2 == 1)) {
        database.update(
            tx -> {
              compareCounts(tx);
              tx.query(
                  "MATCH (a:A) WHERE a.id % 3 = 0 CREATE (a)-[:K]->(a), (a)-[:R]->(a), (a)-[:S]->(a)");
              tx.query("MATCH (b:B) WHERE b.id % 3 = 0 DETACH DELETE b");
              compareCounts(tx);
            });
      }
    }
  }

  private static void compareCounts(ReadTx tx) {
    for (String label : List.of("", ":A", ":X")) {
      agree(tx, "MATCH (n" + label + ") RETURN count(n), count(*)");
      for (String type : List.of("", ":K", ":R", ":UP", ":S", ":OF|S")) {
        for (String arrow : List.of("-[r%s]->", "<-[r%s]-", "-[r%s]-")) {
          String link = arrow.formatted(type);
          agree(tx, "MATCH (a" + label + ")" + link + "() RETURN count(r)");
          agree(tx, "MATCH (a)" + link + "(" + label + ") RETURN a.n, count(*)");
          agree(tx, "MATCH (a) RETURN id(a), COUNT { (a)" + link + "(" + label + ") }");
        }
      }
    }
  }

  @Test
  void nodeWithFewEdgesIsNotLookedForInAListOfAll() {
    Pattern placed = Pattern.node("order", "Order").and("shop", "Shop").edge("order", "AT", "shop");
    db.declare(
        Nodes.of("Shop").key("id", Type.LONG),
        Nodes.of("Order").property("time", Type.LONG),
        Edges.of("Order", "AT", "Shop").single(),
        DerivedList.of("byTime", placed, "order").orderBy("order.time").inline("shop"));
    write("UNWIND range(0, 2) AS id CREATE (:Shop {id: id})");
    write(
        "MATCH (s:Shop {id: 0}) UNWIND range(1, 20000) AS t CREATE (:Order {time: t})-[:AT]->(s)");
    write("MATCH (s:Shop {id: 1}) CREATE (:Order {time: 0})-[:AT]->(s)");

    for (long shop : List.of(3L, 2L, 1L)) {
      QueryResult latest =
          db.read(
              tx ->
                  tx.query(
                      """
                      PROFILE MATCH (:Shop {id: $shop})<-[:AT]-(o:Order) WHERE o.time IS NOT NULL
                      RETURN o ORDER BY o.time DESC LIMIT 10""",
                      Map.of("shop", shop)));

      assertThat(latest.rows()).hasSize(shop == 1 ? 1 : 0);
      assertThat(latest.plan()).allSatisfy(step -> assertThat(step.rows()).isLessThan(10));
    }
  }

  @Test
  void countsSeeTheStatementsOwnWrites() {
    write("CREATE (:Hub)-[:T]->(:Leaf)");

    assertThat(write("MATCH (h:Hub) CREATE (h)-[:T]->(h) RETURN COUNT { (h)--() }").rows())
        .hasToString("[[2]]");
    assertThat(write("CREATE (:Leaf) WITH 1 AS x MATCH (n:Leaf) RETURN count(n)").rows())
        .hasToString("[[2]]");
  }

  @Test
  void aCountedSubqueryListsNoNeighbours() {
    write("CREATE (h:Hub) WITH h UNWIND range(1, 20000) AS i CREATE (h)-[:T]->(:Leaf)");

    assertThat(allocatedBy("MATCH (h:Hub) RETURN COUNT { (h)-[:T]-() }", "[[20000]]"))
        .isLessThan(20_000L * Long.BYTES / 2);
  }

  @Test
  void aTopKDropsRowsByADouble() {
    write("UNWIND range(1, 10000) AS i CREATE (:P {i: i, x: (i * 7919 % 10007) / 8.0 - 600})");
    for (String order : List.of("", " DESC")) {
      String query = "PROFILE MATCH (p:P) RETURN p.i ORDER BY p.x" + order + " LIMIT 3";
      assertThat(db.read(tx -> tx.query(query)).plan())
          .filteredOn(step -> step.details().contains("cutoff"))
          .singleElement()
          .satisfies(step -> assertThat(step.rows()).isLessThan(2500));
    }
    for (String sign : List.of("1", "-1")) {
      write("MATCH (p:P) SET p.x = " + sign + " * (1.0 + p.i % 97)");
      write(
          "MATCH (p:P) WHERE p.i % 500 = 0 SET p.x = [0.0, -0.0, 0.0 / 0.0, null][p.i / 500 % 4]");
      for (String order : List.of("p.x", "p.x DESC")) {
        for (int limit : new int[] {1, 3, 7, 12, 30}) {
          String query =
              "MATCH (p:P) RETURN p.i, p.x ORDER BY " + order + ", p.i DESC LIMIT " + limit;
          db.read(tx -> agree(tx, query));
        }
      }
    }
  }

  @Test
  void namingAPathKeepsAWalkLinear() {
    int length = 5000;
    write("UNWIND range(0, " + length + ") AS i CREATE (:N {i: i})");
    write("MATCH (a:N) MATCH (b:N {i: a.i + 1}) CREATE (a)-[:T]->(b)");

    for (String query :
        List.of(
            "MATCH p = (:N {i: 0})-[*]->() RETURN max(length(p))",
            "MATCH p = ()-[*]->(:N {i: 5000}) RETURN max(length(p))",
            "MATCH p = (:N {i: 0})-[*]->() WHERE length(p) > 4999 RETURN size(nodes(p)) - 1",
            "MATCH p = (:N {i: 0})-[*]->(b) WITH p ORDER BY b.i DESC LIMIT 1 RETURN last(nodes(p)).i")) {
      assertThat(allocatedBy(query, "[[5000]]")).as(query).isLessThan(2000L * length);
    }
  }

  @Test
  void aPathKeepsItsOrderFromEitherEndAndAfterADeletion() {
    write(
        "CREATE (:S {i: 0})-[:T {i: 1}]->(m {i: 1})-[:T {i: 2}]->(:E {i: 2}), (m)-[:T {i: 3}]->({i: 3})");
    String items = " RETURN [n IN nodes(p) | n.i] AS ns, [r IN relationships(p) | r.i] ORDER BY ns";

    assertThat(write("MATCH (s:S) WITH s LIMIT 1 MATCH p = (s)-[*2]->()" + items).rows())
        .hasToString("[[[0, 1, 2], [1, 2]], [[0, 1, 3], [1, 3]]]");
    assertThat(write("MATCH (e:E) WITH e LIMIT 1 MATCH p = ()-[*0..]->(e)" + items).rows())
        .hasToString("[[[0, 1, 2], [1, 2]], [[1, 2], [2]], [[2], []]]");
    assertThat(
            write(
                    "MATCH p = (:S)-[r*]->(:E) FOREACH (e IN r | DELETE e) RETURN [n IN nodes(p) | n.i]")
                .rows())
        .hasToString("[[[0, 1, 2]]]");
  }

  @Test
  void aValueJoinUsesAllItsEqualities() {
    write(
        "UNWIND range(0, 399) AS i CREATE (:L {x: i % 20, y: i / 20}), (:R {x: 1.0 * (i % 20), y: i / 20})");
    write(
        "UNWIND [null, 0.0 / 0.0, -0.0, 'a', [1], [1.0]] AS y CREATE (:L {x: 0, y: y}), (:R {x: 0, y: y})");
    String join = "MATCH (l:L), (r:R) WHERE l.x = r.x AND r.y = l.y";

    assertThat(db.read(tx -> tx.query("PROFILE " + join + " RETURN l.x")).plan())
        .filteredOn(step -> step.operator().equals("Seek"))
        .singleElement()
        .satisfies(step -> assertThat(step.rows()).isLessThan(1500));
    List<String> rows = db.read(tx -> agree(tx, join + " RETURN id(l), id(r)"));
    assertThat(rows).hasSize(400 + 3 + 1 + 4);
  }

  private QueryResult write(String query) {
    return db.write(tx -> tx.query(query));
  }

  /** The bytes that a query allocates once it is planned. */
  private long allocatedBy(String query, String expected) {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    assertThat(db.read(tx -> tx.query(query)).rows()).hasToString(expected);
    long before = threads.getCurrentThreadAllocatedBytes();
    db.read(tx -> tx.query(query));
    return threads.getCurrentThreadAllocatedBytes() - before;
  }

  private static List<String> agree(ReadTx tx, String query) {
    List<String> rows = rows(tx, query, QueryOptions.defaults());
    assertThat(rows).as(query).isEqualTo(rows(tx, query, AS_WRITTEN));
    return rows;
  }

  private static List<String> rows(ReadTx tx, String query, QueryOptions options) {
    return Cypher.standard().prepare(query).run(tx, Map.of(), options).rows().stream()
        .map(List::toString)
        .sorted()
        .toList();
  }
}
