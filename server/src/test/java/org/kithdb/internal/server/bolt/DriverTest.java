package org.kithdb.internal.server.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.server.bolt.Drivers.assertFails;
import static org.kithdb.internal.server.bolt.Drivers.items;
import static org.kithdb.internal.server.bolt.Drivers.number;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.internal.server.auth.UsersFile;
import org.kithdb.server.Eventually;
import org.kithdb.server.Role;
import org.kithdb.server.Served;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.NotificationSeverity;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Values;
import org.neo4j.driver.summary.QueryType;
import org.neo4j.driver.summary.ResultSummary;
import org.neo4j.driver.types.Relationship;

/** Statements, values and summaries, as the official Java driver sees them. */
@Timeout(60)
class DriverTest {
  private final Served served = new Served(new ServerOptions());
  private final Driver driver = Drivers.connect(served);
  private final Session session = driver.session();

  @AfterEach
  void close() {
    try (served) {
      driver.close();
      Eventually.holdsNothing(served);
    }
  }

  @Test
  void valuesComeBackAsTheyWereSent() {
    List<Object> values =
        new ArrayList<>(
            Arrays.asList(
                null,
                true,
                false,
                -0.5,
                "",
                "Zoë 🙂",
                LocalDate.of(-5, 2, 28),
                LocalTime.MAX,
                OffsetTime.parse("01:02:03.4-05:30"),
                LocalDateTime.parse("1901-12-31T23:59:59.999999999"),
                ZonedDateTime.parse("1969-01-01T00:00:00.5+02:00"),
                ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Paris]"),
                ZonedDateTime.parse("2024-10-27T02:30+02:00[Europe/Paris]"),
                Values.isoDuration(-14, 3, -5, 7),
                Map.of("a", List.of(Map.of()))));
    for (long edge : new long[] {16, 1 << 7, 1 << 15, 1L << 31, Long.MAX_VALUE}) {
      values.addAll(List.of(edge - 1, edge, -edge, -edge - 1));
    }
    for (int size : new int[] {15, 16, 255, 256, 65_535, 65_536}) {
      values.add("x".repeat(size));
      values.add(Collections.nCopies(size, 1L));
      values.add(
          IntStream.range(0, size).boxed().collect(Collectors.toMap(String::valueOf, _ -> true)));
    }
    for (Object value : values) {
      assertThat(session.run("RETURN $v", Values.parameters("v", value)).single().get(0))
          .isEqualTo(Values.value(value));
    }
  }

  @Test
  void temporalValuesMeanTheSameOnBothSides() {
    var at = ZonedDateTime.parse("2024-10-27T02:30:01+01:00[Europe/Paris]");
    Map<String, Object> sent =
        Map.of(
            "at",
            at,
            "local",
            at.toLocalDateTime(),
            "date",
            at.toLocalDate(),
            "time",
            at.toOffsetDateTime().toOffsetTime(),
            "span",
            Values.isoDuration(14, 3, 5, 0));
    assertThat(
            session
                .run("RETURN [x IN [$at, $local, $date, $time, $span] | toString(x)]", sent)
                .single()
                .get(0)
                .asList())
        .containsExactly(
            "2024-10-27T02:30:01+01:00[Europe/Paris]",
            "2024-10-27T02:30:01",
            "2024-10-27",
            "02:30:01+01:00",
            "P1Y2M3DT5S");
  }

  @Test
  void pathKeepsItsNodesAndTheDirectionsOfItsEdges() {
    var row =
        session
            .run(
                "CREATE p = (a:A:X {n: 1})-[:TO {w: 2}]->(b:B)<-[back:FROM]-(c:C)-[:TO]->(a) RETURN p, a, back, elementId(b) AS b, elementId(c) AS c")
            .single();
    var path = row.get("p").asPath();
    assertThat(path.start().labels()).containsExactlyInAnyOrder("A", "X");
    assertThat(path.start().asMap()).isEqualTo(Map.of("n", 1L));
    assertThat(path.end()).isEqualTo(row.get("a").asNode());
    assertThat(path.relationships())
        .extracting(Relationship::type)
        .containsExactly("TO", "FROM", "TO");
    assertThat(path.relationships())
        .first()
        .extracting(Relationship::asMap)
        .isEqualTo(Map.of("w", 2L));
    var second = StreamSupport.stream(path.relationships().spliterator(), false).toList().get(1);
    for (Relationship back : List.of(second, row.get("back").asRelationship())) {
      assertThat(back.startNodeElementId()).isEqualTo(row.get("c").asString());
      assertThat(back.endNodeElementId()).isEqualTo(row.get("b").asString());
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 7, 1000, -1})
  void interleavedResultsArriveWholeAtAnyFetchSize(long size) {
    try (var fetching = driver.session(SessionConfig.builder().withFetchSize(size).build());
        var tx = fetching.beginTransaction()) {
      var up = tx.run("UNWIND range(1, 1001) AS i RETURN i");
      var dropped = tx.run("UNWIND range(1, 20000) AS i RETURN i");
      var down = tx.run("UNWIND range(1, 1001) AS i RETURN -i");
      for (long i = 1; i <= 1001; i++) {
        assertThat(List.of(up.next().get(0).asLong(), down.next().get(0).asLong()))
            .containsExactly(i, -i);
      }
      assertThat(up.hasNext() || down.hasNext()).isFalse();
      assertThat(dropped.consume().queryType()).isEqualTo(QueryType.READ_ONLY);
      tx.commit();
    }
  }

  @Test
  void summaryTellsWhatAStatementDid() {
    ResultSummary created = session.run("CREATE (:A {x: 1})-[:TO]->(:B)").consume();
    assertThat(created.queryType()).isEqualTo(QueryType.WRITE_ONLY);
    assertThat(created.database().name()).isEqualTo("neo4j");
    assertThat(created.server().agent()).matches("Neo4j/5\\.26\\.0\\+Kith-[0-9A-Za-z.-]+");
    assertThat(created.server().protocolVersion()).isEqualTo("5.4");
    var counters = created.counters();
    assertThat(
            List.of(
                counters.nodesCreated(),
                counters.relationshipsCreated(),
                counters.propertiesSet(),
                counters.labelsAdded()))
        .containsExactly(2, 1, 1, 2);
    assertThat(session.lastBookmarks()).hasSize(1);

    ResultSummary indexed = session.run("CREATE INDEX FOR (a:A) ON (a.x)").consume();
    assertThat(indexed.queryType()).isEqualTo(QueryType.SCHEMA_WRITE);
    assertThat(indexed.counters().indexesAdded()).isEqualTo(1);

    ResultSummary deleted = session.run("MATCH (a:A) DETACH DELETE a RETURN 1").consume();
    assertThat(deleted.queryType()).isEqualTo(QueryType.READ_WRITE);
    assertThat(
            List.of(deleted.counters().nodesDeleted(), deleted.counters().relationshipsDeleted()))
        .containsExactly(1, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MATCH (n) RETURN n                           | READ_ONLY
          CALL count()                                 | READ_ONLY
          SHOW INDEXES                                 | READ_ONLY
          CREATE (:A)                                  | WRITE_ONLY
          MATCH (n:A) DETACH DELETE n                  | WRITE_ONLY
          FOREACH (i IN [1] @ CREATE (:A))             | WRITE_ONLY
          MERGE (a:A) RETURN a                         | READ_WRITE
          RETURN 1 AS n UNION CREATE () RETURN 2 AS n  | READ_WRITE
          CALL add(1, 'one')                           | READ_WRITE
          CALL add(1, 'one') YIELD id RETURN id        | READ_WRITE
          CREATE INDEX IF NOT EXISTS FOR (a:A) ON (a.x) | SCHEMA_WRITE
          DROP CONSTRAINT absent IF EXISTS             | SCHEMA_WRITE
          """)
  void queryTypeIsTheSameWhetherExplainedProfiledOrRun(String statement, QueryType type) {
    for (String mode : List.of("EXPLAIN ", "PROFILE ", "")) {
      try (var tx = session.beginTransaction()) {
        assertThat(tx.run(mode + statement.replace('@', '|')).consume().queryType())
            .as(mode)
            .isEqualTo(type);
      }
    }
  }

  @Test
  void plansAndWarningsReachTheDriver() {
    ResultSummary explained =
        session.run("EXPLAIN UNWIND [1, 2, 3] AS i MATCH (n:Iten) RETURN n").consume();
    assertThat(explained.hasProfile()).isFalse();
    assertThat(explained.plan().children()).isNotEmpty();
    assertThat(explained.gqlStatusObjects())
        .anySatisfy(status -> assertThat(status.statusDescription()).contains("Iten"));
    assertThat(
            session
                .run("PROFILE UNWIND [1, 2, 3] AS i RETURN i")
                .consume()
                .queryProfile()
                .orElseThrow()
                .rows())
        .hasValue(3);
    try (var quiet =
        driver.session(
            SessionConfig.builder()
                .withMinimumNotificationSeverity(NotificationSeverity.OFF)
                .build())) {
      assertThat(quiet.run("MATCH (n:Iten) RETURN n").consume().gqlStatusObjects())
          .noneSatisfy(status -> assertThat(status.statusDescription()).contains("Iten"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      RETRUN 1                                | Statement.SyntaxError
      RETURN $absent                          | Statement.ParameterMissing
      UNWIND [0] AS i RETURN 1 / i            | Statement.ArithmeticError
      CALL absent()                           | Procedure.ProcedureNotFound
      CREATE (:Item {id: 1}), (:Item {id: 1}) | Schema.ConstraintValidationFailed
      """)
  void mistakeHasItsStatusAndLeavesTheSessionUsable(String query, String status) {
    assertFails(() -> session.run(query).consume(), "ClientError." + status);
    assertThat(items(session)).isZero();
  }

  @Test
  void byteArraysAndPointsComeBackAsTheyWent() {
    for (var value :
        List.of(
            Values.value(new byte[0]),
            Values.value(new byte[] {1, -2}),
            Values.value(new byte[70_000]),
            Values.point(7203, 1, 2),
            Values.point(4979, 10.75, 59.91, 3))) {
      var row = session.run("CREATE (n:V {v: $v}) RETURN n, n.v", Map.of("v", value)).single();
      assertThat(row.get(0).asNode().get("v")).isEqualTo(value);
      assertThat(row.get(1)).isEqualTo(value);
    }
    assertThatThrownBy(() -> session.run("RETURN $v", Map.of("v", Values.point(1, 1, 2))).consume())
        .hasMessageContaining("the srid must be");
    assertThat(number(session, "RETURN 1")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bolt", "neo4j"})
  void eitherSchemeReachesTheOneDatabase(String scheme) {
    try (var other = Drivers.connect(served, scheme, AuthTokens.none());
        var named = other.session(SessionConfig.forDatabase("neo4j"));
        var absent = other.session(SessionConfig.forDatabase("films"))) {
      other.verifyConnectivity();
      other.executableQuery("CALL add(1, 'one')").execute();
      assertThat(named.executeRead(Drivers::items)).isEqualTo(1);
      assertFails(() -> items(absent), "ClientError.Database.DatabaseNotFound");
    }
  }

  @Test
  void notificationsHaveTheirCodesAndCanBeMutedByCategory() throws IOException {
    String query = "MATCH (n:Iten)-[:NO]->() RETURN n.absent";
    try (var client = RawBolt.loggedIn(served)) {
      for (String muted : List.of("GENERIC", "UNRECOGNIZED")) {
        Map<String, Object> filter = Map.of("notifications_disabled_categories", List.of(muted));
        client.send(Structure.of(Request.RUN, query, Map.of(), filter), RawBolt.PULL);
        Map<String, List<Map<String, String>>> summary = client.expect(RawBolt.OK).read().map(0);
        if (muted.equals("UNRECOGNIZED")) {
          assertThat(summary).doesNotContainKey("notifications");
        } else {
          assertThat(summary.get("notifications"))
              .allSatisfy(it -> assertThat(it).containsEntry("severity", "WARNING"))
              .extracting(it -> it.get("code").replace("Neo.ClientNotification.Statement.", ""))
              .containsExactlyInAnyOrder(
                  "UnknownLabelWarning",
                  "UnknownRelationshipTypeWarning",
                  "UnknownPropertyKeyWarning");
        }
      }
    }
  }

  @Test
  void duplicateHasTheWordsThatClientsLookFor() {
    session.run("CREATE CONSTRAINT FOR (u:User) REQUIRE u.name IS UNIQUE").consume();
    for (String node : List.of("(:User {name: 'a'})", "(:Item {id: 1})")) {
      assertThatThrownBy(() -> session.run("CREATE " + node + ", " + node).consume())
          .hasMessageContaining("already exists with label");
    }
  }

  @Test
  void systemAnswersAboutTheServerAndNeverReachesTheGraph() {
    session.run("CREATE (:Item {id: 1})").consume();
    try (var system = driver.session(SessionConfig.forDatabase("SYSTEM"))) {
      for (String query :
          List.of(
              "SHOW DEFAULT DATABASE",
              "SHOW DATABASES YIELD name WHERE name = 'neo4j' RETURN count(*)",
              "CALL db.ping()",
              "CALL dbms.components() YIELD versions UNWIND versions AS v RETURN v")) {
        assertThat(system.run(query).list()).as(query).isNotEmpty();
      }
      for (String query :
          List.of(
              "CREATE (:Item {id: 2})",
              "MATCH (i:Item) RETURN count(i)",
              "RETURN 1 AS n UNION MATCH (n) RETURN n",
              "RETURN [COUNT { MATCH (n) }]",
              "CALL db.ping() YIELD success WHERE EXISTS { MATCH (n) } RETURN success",
              "SHOW DATABASES YIELD name ORDER BY size([(a)-->() | a])",
              "CALL { MATCH (n) RETURN n } RETURN n",
              "CALL db.labels()",
              "RETURN COLLECT { MATCH (n) RETURN n }",
              "RETURN CASE 1 WHEN < COUNT { (n) } THEN 1 END",
              "USE neo4j MATCH (n) RETURN n",
              "CALL count()",
              "SHOW INDEXES",
              "CREATE INDEX FOR (i:Item) ON (i.text)")) {
        // The graph's session has had it first, so that the server knows it already.
        try (var tx = session.beginTransaction()) {
          tx.run(query).consume();
        }
        assertFails(() -> system.run(query).consume(), "ClientError.Statement.SemanticError");
        assertThatThrownBy(() -> system.executeWrite(tx -> tx.run(query).consume()))
            .hasMessageContaining("system has no graph");
      }
    }
    assertThat(items(session)).isEqualTo(1);
  }

  @Test
  void usersHaveTheirRolesEvenOnASharedConnection(@TempDir Path folder) {
    var users = new UsersFile(folder.resolve("users"));
    users.add("ann", Role.READER, "sesame");
    users.add("bob", Role.WRITER, "secret");
    try (var guarded = new Served(new ServerOptions().users(users.path()));
        var ann = Drivers.connect(guarded, "bolt", AuthTokens.basic("ann", "sesame"))) {
      for (var token :
          List.of(
              AuthTokens.none(), AuthTokens.basic("ann", "secret"), AuthTokens.bearer("sesame"))) {
        try (var stranger = Drivers.connect(guarded, "neo4j", token)) {
          assertFails(stranger::verifyConnectivity, "ClientError.Security.Unauthorized");
        }
      }
      ann.verifyConnectivity();
      try (var bob = ann.session(Session.class, AuthTokens.basic("bob", "secret"))) {
        bob.run("CREATE (:Item {id: 1})").consume();
      }
      try (var reader = ann.session()) {
        assertThat(reader.executeWrite(Drivers::items)).isEqualTo(1);
        assertFails(() -> reader.run("CREATE ()").consume(), "ClientError.Security.Forbidden");
        assertFails(
            () -> reader.executeWrite(tx -> tx.run("CREATE ()").consume()),
            "ClientError.Security.Forbidden");
      }
      try (var posing = ann.session(SessionConfig.builder().withImpersonatedUser("bob").build())) {
        assertFails(() -> items(posing), "ClientError.Security.Forbidden");
      }
    }
  }
}
