package org.kithdb.internal.cypher.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.cypher.Cypher;
import org.kithdb.procedure.Procedure;
import org.kithdb.query.QueryException;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.Edges;

class CallsTest {
  record Visit(String city, Instant when, @Nullable Integer nights) {}

  record Stay(long id, int nights) {}

  private static final Cypher CYPHER =
      Cypher.of(
          List.of(
              new Procedure.Write<>(
                  "visit",
                  "Notes a visit.",
                  Visit.class,
                  Stay.class,
                  _ ->
                      (tx, visit) ->
                          List.of(
                              new Stay(
                                  tx.createNode("Visit", Map.of("city", visit.city())).id(),
                                  Objects.requireNonNullElse(visit.nights(), 1))))));

  private final Database db = Database.inMemory();

  @AfterEach
  void close() {
    db.close();
  }

  private String rows(String query) {
    return db.write(tx -> CYPHER.prepare(query).run(tx, Map.of("t", Instant.EPOCH)))
        .rows()
        .toString();
  }

  @Test
  void argumentsGoByPositionOrByName() {
    assertThat(rows("CALL visit('Oslo', $t) YIELD nights")).isEqualTo("[[1]]");
    assertThat(rows("CALL visit({city: 'Oslo', `when`: $t, nights: 3}) YIELD nights"))
        .isEqualTo("[[3]]");
    assertThatThrownBy(() -> rows("CALL visit('Oslo')"))
        .isInstanceOf(QueryException.class)
        .hasMessageContaining("No value is given for when");
    assertThatThrownBy(() -> rows("CALL visit({cty: 'Oslo'})"))
        .isInstanceOf(QueryException.class)
        .hasMessageContaining("Line 1")
        .hasMessageContaining("city");
  }

  @Test
  void aCallWithoutParenthesesNeedsOnlyTheRequiredParameters() {
    var visit = CYPHER.prepare("CALL visit");
    QueryResult stay = db.write(tx -> visit.run(tx, Map.of("city", "Oslo", "when", Instant.EPOCH)));
    assertThat(stay.column("nights")).hasToString("[1]");
    assertThatThrownBy(() -> db.update(tx -> visit.run(tx, Map.of("city", "Oslo"))))
        .hasMessageContaining("No value is given for when");
  }

  @Test
  void aCallThatWritesMakesItsStatementWrite() {
    for (String query :
        List.of(
            "CALL visit('a', $t)",
            "PROFILE CALL visit('a', $t)",
            "CALL { CALL visit('a', $t) YIELD id RETURN id } RETURN id",
            "RETURN 1 AS id UNION CALL visit('a', $t) YIELD id RETURN id")) {
      assertThat(CYPHER.prepare(query).writes()).as(query).isTrue();
    }
  }

  @Test
  void laterClausesSeeWhatAProcedureDeclared() {
    assertThat(
            rows("CALL visit('Oslo', $t) YIELD id MATCH (v:Visit) WHERE id(v) = id RETURN v.city"))
        .isEqualTo("[[Oslo]]");
  }

  @Test
  void aProcedureCannotMoveTheEdgesThatItsStatementHolds() {
    record Named(String type) {}
    var declaring =
        new Procedure.Write<>(
            "declare",
            "Declares a type.",
            Named.class,
            Named.class,
            _ ->
                (tx, named) -> {
                  tx.declare(Edges.of("N", named.type(), "N"));
                  return List.of(named);
                });
    Function<String, String> run =
        query ->
            db.write(tx -> Cypher.of(List.of(declaring)).prepare(query).run(tx, Map.of()))
                .rows()
                .toString();
    for (int type = 0; type < 10; type++) {
      rows("MERGE (n:N) CREATE (n)-[:T%d {w: 1}]->(n)".formatted(type));
    }
    String holding = "MATCH ()-[r:T9]->() CALL declare('T9') YIELD type RETURN r.w";

    assertThatThrownBy(() -> run.apply(holding))
        .isInstanceOf(QueryException.class)
        .hasMessageContaining("declare changed the schema of relationships");
    assertThat(run.apply("MATCH (n:N) CALL declare('T9') YIELD type RETURN type"))
        .isEqualTo("[[T9]]");
    assertThat(run.apply(holding)).isEqualTo("[[1]]");
  }

  @Test
  void algorithmsRunOnWhatCypherCreated() {
    db.update(tx -> tx.query("CREATE (:A)-[:R]->()"));
    QueryResult result =
        db.read(
            tx ->
                tx.query(
                    "MATCH (a:A) CALL neighbours({nodeId: id(a)}) YIELD depth, direction RETURN depth, toUpper(direction)"));
    assertThat(result.rows()).hasToString("[[1, OUT]]");
  }

  @Test
  void onlyLabelsAndTypesInUseAreListed() {
    rows("CREATE (:A:B {k: 1})-[:R]->(), (c:C)-[s:S]->(c) REMOVE c:C DELETE s");
    assertThat(rows("CALL db.labels()")).isEqualTo("[[A], [B]]");
    assertThat(rows("CALL db.relationshipTypes()")).isEqualTo("[[R]]");
    assertThat(rows("CALL db.propertyKeys()")).isEqualTo("[[k]]");
  }
}
