package org.kithdb.internal.cypher.update;

import static org.assertj.core.api.Assertions.assertThat;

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
  void aRefusalNamesANodeByItsId() {
    run(UNIQUE);
    run("CREATE (:User), ({name: 'x'})");
    String id = rows("MATCH (n {name: 'x'}) RETURN id(n)").replaceAll("\\D", "");
    refuses("MATCH (n {name: 'x'}) SET n:User", "label of node " + id + ".");
  }

  @Test
  void aConstraintThatCouldNotHoldIsRefused() {
    run("CREATE (:Admin:User {mail: 'a'})");
    refuses(UNIQUE, "as an extra label");
    run("MATCH (n:User) REMOVE n:User");
    run(UNIQUE);
    refuses("MATCH (n:Admin) SET n:User", "the constraint once");
  }

  @Test
  void aKeyCanBeGivenAConstraint() {
    db.declare(Nodes.of("User").key("mail", Type.STRING));
    run(UNIQUE);
    assertThat(rows("SHOW CONSTRAINTS")).isEqualTo("[[once, UNIQUENESS, NODE, [User], [mail]]]");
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
    refuses(
        "CREATE CONSTRAINT once IF NOT EXISTS FOR (n:B) REQUIRE n.x IS UNIQUE",
        "Choose another name");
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
    assertThat(plan(range)).contains("Range");
    assertThat(rows(range)).isEqualTo("[[99], [100]]");
    run("DROP INDEX ks");
    run("CREATE (:C:B {k: 101})");
    assertThat(plan(range)).doesNotContain("Range");
    assertThat(rows(range)).isEqualTo("[[99], [100], [101]]");
  }
}
