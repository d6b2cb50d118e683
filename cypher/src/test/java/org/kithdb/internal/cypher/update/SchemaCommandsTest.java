package org.kithdb.internal.cypher.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.kithdb.query.Changes;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

class SchemaCommandsTest extends GraphFixture {
  private static final String UNIQUE =
      "CREATE CONSTRAINT once FOR (n:User) REQUIRE n.mail IS UNIQUE";

  private String plan(String query) {
    return run("EXPLAIN " + query).plan().toString();
  }

  @Test
  void aConstraintHoldsFromBeforeTheFirstNodeUntilItIsDropped() {
    assertThat(run(UNIQUE).changes().constraintsAdded()).isOne();
    run("CREATE (:User {mail: 'a'}), (:User {mail: 1}), (:User), (:User)");
    refuses("CREATE (:User {mail: 1.0})", "is unique");
    refuses("CREATE (:Admin:User {mail: 'a'})", "is unique");
    assertThat(run("DROP CONSTRAINT once").changes().constraintsRemoved()).isOne();
    run("CREATE (:User {mail: 'a'})");
    refuses(UNIQUE, "both have \"a\"");
    assertThat(rows("SHOW CONSTRAINTS")).isEqualTo("[]");
  }

  @Test
  void aDuplicateIsRefusedInTheWordsThatClientsLookFor() {
    run(UNIQUE);
    run("CREATE (:User), (:Admin:User {mail: 'a'}), ({mail: 'a'})");
    String id = rows("MATCH (n:Admin) RETURN id(n)").replaceAll("\\D", "");
    refuses(
        "MATCH (n {mail: 'a'}) SET n:User",
        "Node(" + id + ") already exists with label `User` and property `mail` = 'a'");
  }

  @Test
  void aNodeMayHaveSeveralConstrainedLabels() {
    run("CREATE (:Person:User {mail: 'a'})");
    run(UNIQUE);
    run("CREATE CONSTRAINT FOR (s:Staff) REQUIRE s.badge IS UNIQUE");
    run("CREATE (:User:Staff {mail: 'b', badge: 7})");
    run("MERGE (p:Person {mail: 'c'}) SET p:User");
    refuses("CREATE (:User:Staff {mail: 'd', badge: 7})", "label `Staff`");
    refuses("CREATE (:Staff:User {mail: 'a', badge: 8})", "label `User`");
    assertThat(rows("MATCH (u:User) RETURN u.mail ORDER BY u.mail")).isEqualTo("[[a], [b], [c]]");
  }

  @Test
  void severalPropertiesAreUniqueTogetherOnceTheStatementEnds() {
    run("CREATE CONSTRAINT FOR (s:Seat) REQUIRE (s.row, s.no) IS UNIQUE");
    run(
        "CREATE (:Seat {row: 1, no: 1}), (:Seat {row: 2, no: 1}), (:Seat {row: 1}), (:Seat {row: 1})");
    run("MATCH (s:Seat {row: 1, no: 1}) SET s.row = 2, s.no = 2");
    run("MATCH (s:Seat {row: 2}) SET s.no = 3 - s.no");
    refuses("MATCH (s:Seat {row: 1}) SET s.no = 5", "properties `row` = 1, `no` = 5");
    assertThatThrownBy(
            () ->
                db.update(
                    tx -> {
                      tx.query("CREATE (:Seat {row: 2, no: 1})");
                      throw new AssertionError("The statement passed");
                    }))
        .hasMessageContaining("already exists");
    assertThat(db.check().faults()).isEmpty();
  }

  @Test
  void relationshipsHaveConstraintsToo() {
    run("CREATE CONSTRAINT FOR ()-[r:PAID]-() REQUIRE r.ref IS RELATIONSHIP KEY");
    run(
        "CREATE (:A)-[:PAID {ref: 1}]->(:B), (:B)-[:PAID {ref: 2}]->(:C), (:A)-[:OWES {ref: 1}]->(:B)");
    refuses("CREATE (:C)-[:PAID {ref: 1}]->(:D)", "already exists with type `PAID`");
    refuses("CREATE (:C)-[:PAID]->(:D)", "must have the property `ref`");
    refuses("MATCH ()-[r:PAID]->() REMOVE r.ref", "must have the property `ref`");
  }

  @Test
  void existenceWaitsForTheCommit() {
    run("CREATE CONSTRAINT FOR (n:User) REQUIRE n.mail IS NOT NULL");
    db.update(
        tx -> {
          tx.query("CREATE (:User), (:User {gone: true})");
          tx.query("MATCH (n:User {gone: true}) DELETE n");
          tx.query("MATCH (n:User) SET n.mail = 'a'");
        });
    refuses("CREATE (n:Guest) SET n:User", "with label `User` must have the property `mail`");
    refuses("CREATE CONSTRAINT FOR (n:User) REQUIRE n.age IS NOT NULL", "property `age`");
  }

  @Test
  void aTypeBindsValuesAndNewBearers() {
    run("CREATE CONSTRAINT t FOR (n:User) REQUIRE n.tags :: list<string not null> | INT");
    run(
        "CREATE (:User {tags: ['a']}), (:User {tags: []}), (:User {tags: 1}), (:User), (:Guest {tags: 'a'})");
    refuses("CREATE (:User {tags: [1]})", "must be of the type INTEGER | LIST<STRING NOT NULL>");
    refuses("CREATE (:User {tags: 1.0})", "must be of the type");
    refuses("MATCH (n:Guest) SET n:User", "must be of the type");
    refuses("CREATE CONSTRAINT FOR (n:Guest) REQUIRE n.tags IS TYPED LOCAL TIME", "cannot be");
  }

  @Test
  void showNamesEachKindAsNeo4jDoes() {
    run("CREATE CONSTRAINT a FOR (n:L) REQUIRE (n.p, n.q) IS NODE KEY");
    run("CREATE CONSTRAINT b FOR ()-[r:R]->() REQUIRE r.p IS REL UNIQUE");
    run("CREATE CONSTRAINT c FOR ()<-[r:R]-() REQUIRE r.p IS NOT NULL");
    run("CREATE CONSTRAINT d FOR (n:L) REQUIRE n.p IS :: ZONED DATETIME");
    run("CREATE TEXT INDEX text FOR (n:L) ON (n.q)");
    run("CREATE RANGE INDEX key FOR (n:L) ON (n.q)");
    assertThat(rows("SHOW CONSTRAINTS"))
        .isEqualTo(
            "[[1, a, NODE_KEY, NODE, [L], [p, q], a, null],"
                + " [2, b, RELATIONSHIP_UNIQUENESS, RELATIONSHIP, [R], [p], b, null],"
                + " [3, c, RELATIONSHIP_PROPERTY_EXISTENCE, RELATIONSHIP, [R], [p], null, null],"
                + " [4, d, NODE_PROPERTY_TYPE, NODE, [L], [p], null, ZONED DATETIME]]");
    assertThat(run("SHOW RANGE INDEXES").column("name")).containsExactly("a", "b", "key");
    assertThat(rows("SHOW TEXT INDEXES YIELD name, state, properties"))
        .isEqualTo("[[text, ONLINE, [q]]]");
    assertThat(run("SHOW REL EXISTENCE CONSTRAINTS").column("name")).containsExactly("c");
    assertThat(run("SHOW INDEXES WHERE owningConstraint IS NULL").column("name"))
        .containsExactly("key", "text");
    assertThat(
            rows(
                "SHOW CONSTRAINTS YIELD name AS n ORDER BY n DESC LIMIT 3 WHERE n <> 'c' RETURN collect(n)"))
        .isEqualTo("[[[d, b]]]");
    assertThat(run("SHOW INDEXES YIELD * RETURN *").columns()).startsWith("id", "name", "state");
  }

  @Test
  void shownStatementsCreateTheSameRulesAgain() {
    db.update(
        tx ->
            tx.query(
                "CREATE CONSTRAINT $name FOR (n:`a b`) REQUIRE (n.p, n.q) IS NODE KEY OPTIONS {}",
                Map.of("name", "x` DROP")));
    run("CREATE CONSTRAINT d FOR ()-[r:R]-() REQUIRE r.p IS :: LIST<STRING NOT NULL>");
    run("CREATE TEXT INDEX t FOR (n:L) ON (n.q)");
    String before = rows("SHOW CONSTRAINTS") + rows("SHOW INDEXES");
    List<Object> statements =
        new ArrayList<>(run("SHOW CONSTRAINTS YIELD *").column("createStatement"));
    statements.addAll(run("SHOW TEXT INDEXES YIELD *").column("createStatement"));
    db.update(tx -> tx.query("DROP CONSTRAINT $name", Map.of("name", "x` DROP")));
    run("DROP CONSTRAINT d");
    run("DROP INDEX t");
    statements.forEach(statement -> run((String) statement));
    assertThat(rows("SHOW CONSTRAINTS") + rows("SHOW INDEXES")).isEqualTo(before);
  }

  @Test
  void showListsRoutinesAndTheDatabase() {
    assertThat(rows("SHOW PROCEDURES YIELD name, signature WHERE name = 'db.labels'"))
        .isEqualTo("[[db.labels, db.labels() :: (label :: STRING)]]");
    assertThat(rows("SHOW BUILT IN FUNCTIONS YIELD name, aggregating WHERE name IN ['sum', 'abs']"))
        .isEqualTo("[[abs, false], [sum, true]]");
    assertThat(rows("SHOW DATABASE neo4j YIELD name, currentStatus"))
        .isEqualTo("[[neo4j, online]]");
    assertThat(rows("SHOW DATABASE other")).isEqualTo("[]");
  }

  @Test
  void aKeyCanBeGivenAConstraint() {
    db.declare(Nodes.of("User").key("mail", Type.STRING));
    run(UNIQUE);
    assertThat(rows("SHOW CONSTRAINTS"))
        .isEqualTo("[[1, once, UNIQUENESS, NODE, [User], [mail], once, null]]");
    run("DROP CONSTRAINT once");
  }

  @Test
  void namesAreDistinctAndGeneratedIfAbsent() {
    run("CREATE INDEX FOR (n:A_b) ON (n.c)");
    run("CREATE INDEX FOR (n:A) ON (n.b_c)");
    run(UNIQUE);
    assertThat(run("SHOW INDEXES").column("name"))
        .containsExactly("index_A_b_c", "index_A_b_c_2", "once");
    refuses("CREATE INDEX FOR (n:A) ON (n.b_c)", "IF NOT EXISTS");
    assertThat(run("CREATE INDEX IF NOT EXISTS FOR (n:A) ON (n.b_c)").changes())
        .isEqualTo(Changes.NONE);
    refuses("CREATE CONSTRAINT once FOR (n:B) REQUIRE n.x IS UNIQUE", "Choose another name");
    assertThat(
            run("CREATE CONSTRAINT once IF NOT EXISTS FOR (n:B) REQUIRE n.x IS UNIQUE").changes())
        .isEqualTo(Changes.NONE);
    refuses("DROP INDEX once", "DROP CONSTRAINT");
    refuses("DROP CONSTRAINT onse", "once");
    assertThat(run("DROP INDEX none IF EXISTS").changes()).isEqualTo(Changes.NONE);
  }

  @Test
  void anIndexCoversItsLabelInEveryTableAndPlansFollowIt() {
    String range = "MATCH (n:B) WHERE n.k > 98 RETURN n.k ORDER BY n.k";
    run("UNWIND range(1, 99) AS k CREATE (:A:B {k: k})");
    run("CREATE INDEX ks FOR (n:B) ON (n.k)");
    run("CREATE (:C:B {k: 100})");
    assertThat(plan(range)).contains("IndexSeek");
    assertThat(rows(range)).isEqualTo("[[99], [100]]");
    run("DROP INDEX ks");
    run("CREATE (:C:B {k: 101})");
    assertThat(plan(range)).doesNotContain("IndexSeek");
    assertThat(rows(range)).isEqualTo("[[99], [100], [101]]");
  }
}
