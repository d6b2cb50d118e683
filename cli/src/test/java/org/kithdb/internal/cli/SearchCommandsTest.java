package org.kithdb.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command ships the search module, and its other commands carry these indexes along. */
class SearchCommandsTest {
  private static final String SCRIPT =
      """
      CREATE (a:Doc {body: 'running foxes', v: [1.0, 0.0]})-[:CITES {v: [0.5]}]->(a);
      CREATE FULLTEXT INDEX words FOR (d:Doc|Note) ON EACH [d.body, d.title]
        OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
      CREATE VECTOR INDEX near FOR (d:Doc) ON d.v OPTIONS {indexConfig: {`vector.dimensions`: 2}};
      CREATE VECTOR INDEX cites FOR ()-[c:CITES]-() ON c.v
        OPTIONS {indexConfig: {`vector.similarity_function`: 'euclidean', `vector.hnsw.m`: 8}};
      """;
  private static final String SEARCH =
      """
      CALL db.index.fulltext.queryNodes('words', 'fox') YIELD node AS a
      CALL db.index.vector.queryNodes('near', 1, [1, 1]) YIELD node AS b
      RETURN a.body + ' and ' + b.body
      """;
  private static final String SHOW =
      "SHOW INDEXES YIELD createStatement WHERE createStatement CONTAINS 'OPTIONS'";

  @Test
  void exportAndImportKeepTheIndexes(@TempDir Path folder) {
    Path db = folder.resolve("db");
    Path copy = folder.resolve("copy");
    Path files = folder.resolve("files");
    kith("cypher", db, SCRIPT);
    kith("export", db, files);
    assertThat(kith("import", copy, "--schema", files.resolve("schema.yaml")).err())
        .doesNotContain("kith:");

    assertThat(kith("cypher", copy, SHOW).out())
        .contains("cites", "near", "words")
        .isEqualTo(kith("cypher", db, SHOW).out());
    assertThat(kith("cypher", copy, SEARCH).out()).contains("running foxes and running foxes");
    assertThat(kith("check", copy).out())
        .contains("No faults")
        .containsPattern("vector indexes +3");
  }
}
