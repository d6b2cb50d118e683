package org.kithdb.internal.cli.copy;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.internal.cli.FailingLink;
import org.kithdb.internal.cli.Ran;
import org.kithdb.internal.cli.ServedGraph;

@Timeout(120)
class GraphCopyTest {
  private static final List<String> CONTENTS =
      List.of(
          "MATCH (n) RETURN COLLECT { UNWIND labels(n) AS l RETURN l ORDER BY l }, properties(n)",
          "MATCH (a)-[r]->(b) RETURN properties(a), type(r), properties(r), properties(b), a = b",
          "SHOW INDEXES YIELD name, type, entityType, labelsOrTypes, properties, options",
          "SHOW CONSTRAINTS YIELD name, type, labelsOrTypes, properties, propertyType");

  @AutoClose private final ServedGraph source = new ServedGraph();
  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "RETURN 'an empty graph'",
        "CREATE (), ({a: 1})",
        "CREATE (a)-[:R]->(a)",
        """
        CREATE (:Values {long: -9223372036854775808, doubles: [2.0, -0.0, 4.9E-324, 1.0E23, 0.0 / 0.0],
          infinity: -1.0 / 0.0, yes: true, empty: '', code: '007', none: '\\\\N', text: 'é😀\\n"\\u0000',
          day: '2020-01-31', list: [], date: date('+999999-01-01'), time: time('10:00:00.000000001+01:00'),
          localtime: localtime('10:00'), local: localdatetime('2020-01-01T10:00'), utc: datetime('2020-01-01T00:00Z'),
          zoned: [datetime('2020-10-25T02:30+01:00[Europe/Oslo]'), datetime('2020-10-25T02:30+02:00[Europe/Oslo]')],
          duration: duration('P1Y2DT-1.5S'), points: [point({x: 1e-20, y: 2}), point({latitude: 1, longitude: 2, height: 3})]})
        """,
        """
        CREATE (a:`a ``b:c;d`:` e ` {`:ID`: 1, `f:int`: 'g', ` h `: 2, H: 3}), (b:_ {i: 1}), (c {i: 2}),
          (:null:`007`), (:`# x: [`), (:`two\nlines`), (:` `),
          (a)-[:`x ``y:z` {`:TYPE`: 1}]->(b), (a)-[:` `]->(c), (c)-[:R]->(b), (c)-[:R]->(b), (c)-[:r]->(c)
        """,
        """
        UNWIND range(1, 6000) AS i
        CREATE (a:$('L' + i % 600):Any {i: i, mixed: [i, 1.0 * i, 'x'][i % 3]})-[:$('T' + i % 300) {i: i}]->(:Any {i: -i})
        """
      })
  void theCopyEqualsTheSource(String creation) {
    source.run(creation);

    assertThat(copy().succeeded()).contains("The counts agree");
    assertSameContents();
  }

  @Test
  void bytesStayBytes() {
    byte[] bytes = {0, -1};
    source.database.update(tx -> tx.createNode("Blob", Map.of("bytes", bytes)));

    copy().succeeded();

    assertThat(kith("cypher", target(), "MATCH (n) RETURN n.bytes", "--format=raw").succeeded())
        .contains("AP8=");
  }

  @Test
  void indexesAndConstraintsComeWithTheirNamesAndOptions() {
    List.of(
            "CREATE (:Doc {id: 1, text: 'night trains', v: [1.0, 0.0]})-[:CITES {page: 7}]->(:Doc {id: 2})",
            "CREATE INDEX `by ``page` FOR ()-[r:CITES]-() ON (r.page, r.`a b`)",
            "CREATE TEXT INDEX texts FOR (d:Doc) ON d.text",
            "CREATE FULLTEXT INDEX words FOR (d:Doc|Note) ON EACH [d.text] OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}",
            "CREATE VECTOR INDEX near FOR (d:Doc) ON d.v OPTIONS {indexConfig: {`vector.dimensions`: 2, `vector.similarity_function`: 'euclidean', `vector.hnsw.m`: 24}}",
            "CREATE CONSTRAINT ids FOR (d:Doc) REQUIRE d.id IS NODE KEY",
            "CREATE CONSTRAINT pages FOR ()-[r:CITES]-() REQUIRE r.page IS UNIQUE",
            "CREATE CONSTRAINT typed FOR (d:Doc) REQUIRE d.text IS :: STRING",
            "CREATE CONSTRAINT needed FOR (n:Note) REQUIRE n.text IS NOT NULL")
        .forEach(source::run);

    assertThat(copy().succeeded()).contains("4 indexes and 4 constraints");

    assertSameContents();
    String search =
        "CALL db.index.fulltext.queryNodes('words', 'train') YIELD node RETURN node.text";
    assertThat(kith("cypher", target(), search).succeeded()).contains("night trains");
  }

  @Test
  void theCopyHasNoKeyOrTypeOfItsOwn() {
    source.run(
        "UNWIND range(1, 100) AS i CREATE (:City {id: i})-[:ROAD {km: i}]->(:City {id: -i})");
    copy().succeeded();

    Ran ran =
        kith(
            "cypher",
            target(),
            "CREATE (:City {id: 1})-[:ROAD {km: 'far'}]->(:City {id: 'x'}), (:City)");

    assertThat(ran.status()).as(ran.err()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CREATE INDEX twice FOR (n:N) ON (n.a, n.a)          | different properties
          CREATE CONSTRAINT FOR (n:N) REQUIRE n.a IS UNIQUE   | unique
          CREATE POINT INDEX places FOR (n:N) ON n.p          | serves for both
          MATCH (n) DELETE n                                  | no statement that creates it
          """)
  void aRuleThatKithCannotCreateGivesItsReasonAndChangesNothing(String statement, String reason) {
    source.run("CREATE (:N {a: 1}), (:N {a: 1})");
    source.run("CREATE INDEX FOR (n:N) ON n.p");

    assertThat(new SchemaRule(false, "rule", statement).createIn(source.database))
        .hasValueSatisfying(it -> assertThat(it).contains(reason).hasLineCount(1));
    assertThat(source.run("MATCH (n) RETURN n")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "3, A, R, 'the graph has 3 nodes in the source, and 2 in the copy'",
    "2, B, R, 'the label A has 0 nodes in the source, and 1 in the copy'",
    "2, A, Q, 'the type Q has 1 edge in the source, and 0 in the copy'"
  })
  void countsThatDifferAreNamed(long nodes, String label, String type, String complaint) {
    source.run("CREATE (:A)-[:R]->()");
    var counted =
        new Counts(nodes, new TreeMap<>(Map.of(label, 1L)), new TreeMap<>(Map.of(type, 1L)));

    assertThatThrownBy(() -> GraphCopy.verify(source.database, counted))
        .hasMessageContainingAll("The source changed", complaint);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SHOW INDEXES", "properties(n)", "properties(r)"})
  void aCutConnectionLeavesNothing(String request) throws IOException {
    source.run("CREATE (:A)-[:R]->()");
    try (var link = new FailingLink(source.server.address(), request)) {
      assertThat(kith("import", target(), "--from", link.url()).failedWith(1))
          .contains("was lost", "Nothing was imported");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void onlyAnIndexMustFitTheMemoryLimit() {
    source.run("UNWIND range(1, 200000) AS i CREATE (:City {id: i})");
    kith("import", folder.resolve("plain"), "--from", source.url(), "--memory-limit=1M")
        .succeeded();
    source.run("CREATE INDEX ids FOR (c:City) ON c.id");

    assertThat(kith("import", target(), "--from", source.url(), "--memory-limit=1M").failedWith(1))
        .contains("the index ids could not be built", "memory limit");
    assertThat(target()).doesNotExist();
  }

  @Test
  void theSourcesDatabaseIsChosenByName() {
    assertThat(
            kith("import", target(), "--from", source.boltUrl(), "--database", "sales")
                .failedWith(1))
        .contains("sales");
    assertThat(folder).isEmptyDirectory();
    kith("import", target(), "--from", source.boltUrl(), "--database", "neo4j").succeeded();
  }

  @Test
  void onlyAFreeFolderIsFilled() throws IOException {
    Files.createDirectories(target().resolve("lost+found"));
    copy().succeeded();

    assertThat(copy().failedWith(1)).contains("not an empty folder");
  }

  @Test
  void optionsThatWouldBeIgnoredAreRefused() {
    assertThat(kith("import", target(), "--from", source.url(), "--merge").failedWith(2))
        .contains("--merge is for files");
    assertThat(kith("import", target(), "--nodes", "A=a.csv", "--user", "ann").failedWith(2))
        .contains("--user needs --from");
  }

  private Ran copy() {
    long commit = source.database.read(tx -> tx.commitNumber());
    Ran ran = kith("import", target(), "--from", source.boltUrl());
    assertThat(source.database.<Long>read(tx -> tx.commitNumber())).isEqualTo(commit);
    return ran;
  }

  private Path target() {
    return folder.resolve("db");
  }

  private void assertSameContents() {
    try (Database copy = Database.open(target())) {
      for (String query : CONTENTS) {
        assertThat(rows(copy, query)).as(query).isEqualTo(rows(source.database, query));
      }
    }
  }

  /** How often each row comes. */
  private static Map<List<Object>, Long> rows(Database database, String query) {
    return database.read(tx -> tx.query(query)).rows().stream()
        .collect(groupingBy(row -> row, counting()));
  }
}
