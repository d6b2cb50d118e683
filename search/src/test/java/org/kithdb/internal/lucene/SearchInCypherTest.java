package org.kithdb.internal.lucene;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.Database;
import org.kithdb.error.KithException;
import org.kithdb.query.QueryException;
import org.kithdb.schema.Declaration;

/** The full-text scores and the details of clashes are those that Neo4j 5.26 gave. */
class SearchInCypherTest {
  private final Database db = Database.inMemory();

  @BeforeEach
  void fill() {
    run(
        """
        CREATE (a:Doc {id: 1, title: 'The fox', body: 'Red foxes run', e: [1.0, 0.0]}),
               (b:Doc {id: 2, body: 'a red door red', e: [0, 1]}),
               (c:Note {id: 3, body: ['blue sky', 'red'], e: [3.0, 4.0]}),
               (:Doc {id: 4, body: 5, e: [0.0, 0.0]}), (:Doc {id: 5, e: [1.0, 2.0, 3.0]}),
               (c)-[:CITES {why: 'a door'}]->(b)
        """);
    run("CREATE FULLTEXT INDEX docs FOR (d:Doc|Note) ON EACH [d.title, d.body]");
    run("CREATE VECTOR INDEX v FOR (d:Doc) ON d.e");
    run(
        "CREATE VECTOR INDEX v2 FOR (d:Note) ON d.e OPTIONS {indexConfig: {`vector.dimensions`: 2, `vector.similarity_function`: 'euclidean'}}");
    run("CREATE CONSTRAINT c FOR (d:Doc) REQUIRE d.id IS UNIQUE");
  }

  @AfterEach
  void close() {
    db.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          fulltext.queryNodes('docs', 'red')                      | 2 0.0790127 1 0.0632850 3 0.0632850
          fulltext.queryNodes('docs', 'red', {skip: 1, limit: 1}) | 1 0.0632850
          fulltext.queryNodes('docs', 'the fox*')                 | 1 2.1307645
          fulltext.queryNodes('docs', '*ox')                      | 1 1
          fulltext.queryNodes('docs', '"sky red"')                | 3 0.5281330
          fulltext.queryNodes('docs', 'rad~')                     | 1 0.1971393 2 0.0526751 3 0.0421900
          fulltext.queryNodes('docs', 'fox AND red')              | 1 0.1940496
          fulltext.queryNodes('docs', 'body:[a TO c] 5')          | 2 1 3 1
          vector.queryNodes('v', 5, [1, 1])                       | 1 0.8535534 2 0.8535534
          vector.queryNodes('v', 5, [1, 1, 1])                    | 5 0.9629100
          """)
  void searchGivesTheseScores(String call, String expected) {
    double[] numbers = Stream.of(expected.split(" ")).mapToDouble(Double::parseDouble).toArray();
    assertThat(
            run("CALL db.index." + call + " YIELD node, score RETURN node.id, score").stream()
                .flatMap(List::stream)
                .mapToDouble(it -> ((Number) it).doubleValue())
                .toArray())
        .containsExactly(numbers, within(1e-6));
  }

  @Test
  void patternRestrictsAVectorSearch() {
    String query =
        """
        MATCH (:Note)-[:%s]->(d) WITH collect(d) AS cited
        CALL db.index.vector.queryNodes('v', 1, [1, 0], cited) YIELD node RETURN node.id
        """;
    assertThat(run(query.formatted("CITES"))).containsExactly(List.of(2L));
    assertThat(run(query.formatted("NOTHING"))).isEmpty();
  }

  @Test
  void statementFindsWhatItHasWritten() {
    run("CREATE VECTOR INDEX FOR ()-[r:CITES]-() ON r.e");
    run("CREATE FULLTEXT INDEX why FOR ()-[r:CITES]-() ON EACH [r.why]");
    assertThat(
            run(
                """
                MATCH ()-[r:CITES]->() SET r.why = 'a gate'
                WITH r CALL db.create.setRelationshipVectorProperty(r, 'e', [0.1, 0])
                CALL db.index.vector.queryRelationships('vector_edge_CITES_e', 1, [2, 0])
                YIELD relationship AS near, score
                CALL db.index.fulltext.queryRelationships('why', 'gate') YIELD relationship
                RETURN near = r AND relationship = r, score, r.e
                """))
        .containsExactly(List.of(true, 1.0, List.of((double) 0.1f, 0.0)));
  }

  @Test
  void laterClausesSeeAVectorThatWasSet() {
    assertThat(
            run(
                """
                MATCH (a:Doc {id: 1}) WITH a, a.e AS old
                CALL db.create.setNodeVectorProperty(a, 'fresh', old)
                CALL db.create.setNodeVectorProperty(a, 'e', [0, 2])
                MATCH (b:Doc) WHERE b.fresh IS NOT NULL RETURN old, b.fresh, b.e
                """))
        .containsExactly(List.of(List.of(1.0, 0.0), List.of(1.0, 0.0), List.of(0.0, 2.0)));
  }

  @Test
  void shownStatementMakesTheSameIndex() {
    run("CALL db.index.vector.createNodeIndex('w', 'W', 'e', 3, 'COSINE')");
    assertThat(
            run(
                "SHOW VECTOR INDEXES YIELD name, options RETURN name, options.indexConfig.`vector.dimensions`"))
        .containsExactly(Arrays.asList("v", null), List.of("v2", 2L), List.of("w", 3L));
    List<Declaration> before = db.schema().declarations();
    for (List<Object> row : run("SHOW INDEXES YIELD name, createStatement WHERE name <> 'c'")) {
      run("DROP INDEX " + row.get(0));
      run((String) row.get(1));
    }
    assertThat(db.schema().declarations()).containsExactlyInAnyOrderElementsOf(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          VECTOR INDEX v %s FOR (d:Doc) ON d.e                    | EquivalentSchemaRuleAlreadyExists
          VECTOR INDEX w %s FOR (d:Doc) ON d.e                    | IndexAlreadyExists
          VECTOR INDEX v %s FOR (d:Doc) ON d.z                    | IndexWithNameAlreadyExists
          INDEX docs %s FOR (d:Doc) ON d.z                        | IndexWithNameAlreadyExists
          INDEX c %s FOR (d:Doc) ON d.z                           | ConstraintWithNameAlreadyExists
          CONSTRAINT c %s FOR (d:Doc) REQUIRE d.id IS UNIQUE      | EquivalentSchemaRuleAlreadyExists
          CONSTRAINT %s FOR (d:Doc) REQUIRE d.id IS UNIQUE        | ConstraintAlreadyExists
          CONSTRAINT c %s FOR (d:Doc) REQUIRE d.title IS UNIQUE   | ConstraintWithNameAlreadyExists
          """)
  void clashesAreToldApart(String command, String detail) {
    List<Declaration> before = db.schema().declarations();
    assertThatThrownBy(() -> run("CREATE " + command.formatted("")))
        .isInstanceOfSatisfying(
            QueryException.class, it -> assertThat(it.detail()).isEqualTo(detail));
    run("CREATE " + command.formatted("IF NOT EXISTS"));
    assertThat(db.schema().declarations()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          CALL db.index.vector.queryNodes('v2', 1, [1, 1, 1])     | it has 3 dimensions, but indexed vectors have 2
          CALL db.index.vector.queryNodes('v', 1, [1, 1, 1, 1])   | it has 4 dimensions, but indexed vectors have
          CALL db.index.vector.queryNodes('v', 1, [0, 0])         | it is all zeros
          CALL db.index.vector.queryNodes('v', 1, [1, 1e300])     | 1.0E300 at index 1
          CALL db.index.vector.queryNodes('v', 0, [1, 1])         | must be at least 1
          CALL db.index.vector.queryNodes('v', 1, null)           | needs a list as its vector
          CALL db.index.vector.queryNodes('v', 1, [1, 1], ['a'])  | needs a node as each item of among
          CALL db.index.vector.queryNodes('docs', 1, [1, 1])      | no such vector schema index: docs. Use one of [v, v2]
          CALL db.index.fulltext.queryRelationships('docs', 'a')  | Search it with queryNodes
          CALL db.index.fulltext.queryNodes('docs', 'red (')      | org.apache.lucene.queryparser.classic.ParseException
          MATCH (n) CALL db.create.setNodeVectorProperty(n, 'e', []) RETURN 1 | a list of one or more numbers
          CREATE VECTOR INDEX FOR (n:A) ON n.e OPTIONS {indexConfig: {size: 2}} | has no setting
          CREATE VECTOR INDEX FOR (n:A) ON n.e OPTIONS {indexConfig: {`vector.dimensions`: 0}} | positive integer
          CREATE VECTOR INDEX FOR (n:A) ON n.e OPTIONS {indexConfig: {`vector.dimensions`: 5000}} | from 1 to 4096
          CREATE FULLTEXT INDEX FOR (n:A) ON EACH [n.e] OPTIONS {indexConfig: {`fulltext.analyzer`: 'x'}} | no analyzer called
          CREATE CONSTRAINT v IF NOT EXISTS FOR (d:Doc) REQUIRE d.title IS UNIQUE | Choose another name
          """)
  void badInputIsRefusedInWords(String statement, String words) {
    assertThatThrownBy(() -> run(statement))
        .isInstanceOf(KithException.class)
        .hasMessageContaining(words);
  }

  @Test
  void analyzersAreListedAndUsed() {
    assertThat(
            run(
                "CALL db.index.fulltext.listAvailableAnalyzers() YIELD analyzer, stopwords RETURN analyzer, size(stopwords)"))
        .hasSize(45)
        .contains(List.of("english", 33L), List.of("standard-no-stop-words", 0L));
    run(
        "CREATE FULLTEXT INDEX stems FOR (d:Doc) ON EACH [d.body] OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}");
    run("CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()");
    assertThat(run("CALL db.index.fulltext.queryNodes('stems', 'running')")).hasSize(1);
    assertThat(run("CALL db.index.fulltext.queryNodes('stems', 'running', {analyzer: 'simple'})"))
        .isEmpty();
  }

  @Test
  void manualsStatementsFindWhatTheirCommentsSay() throws IOException {
    String page = Files.readString(Path.of(System.getProperty("kith.root"), "docs/search.md"));
    String script = matches("(?s)```cypher\n(.*?)```", page).collect(joining());
    assertThat(
            matches("(?s)(\\S.*?);\n(?://[^\n]*)?", script)
                .flatMap(it -> run(it).stream())
                .map(List::getFirst))
        .isNotEmpty()
        .isEqualTo(matches("// (.*)", script).toList());
  }

  private static Stream<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
  }

  private List<List<Object>> run(String statement) {
    return db.write(tx -> tx.query(statement)).rows();
  }
}
