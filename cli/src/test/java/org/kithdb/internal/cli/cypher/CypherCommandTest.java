package org.kithdb.internal.cli.cypher;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.cli.Ran.kith;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Options;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.internal.cli.Kith;
import org.kithdb.internal.cli.Ran;

class CypherCommandTest {
  private static final String ROAD =
      "CREATE (:City {name: 'Lyon'})-[:ROAD {km: 465}]->(:City {name: 'Paris'})";
  private static final String PATH = "MATCH p = (a {name: 'Paris'})<-[r]-(b) RETURN a, r, p";

  @TempDir private Path folder;

  @Test
  void aWriteCreatesTheDatabaseAndCountsItsChangesApartFromItsRows() {
    Ran ran = cypher(ROAD + " RETURN 1 AS one", "--format", "csv");
    assertThat(ran.out()).isEqualToNormalizingNewlines("one\n1\n");
    assertThat(ran.err()).contains("2 nodes created, 1 edge created, 3 properties set");
    assertThat(nodes()).isEqualTo("2");
  }

  @Test
  void runningOutOfMemoryGivesAdviceAndNoTrace() {
    cypher(ROAD);
    var out =
        new PrintWriter(Writer.nullWriter()) {
          @Override
          public void write(String text, int offset, int length) {
            throw new OutOfMemoryError();
          }
        };
    var err = new StringWriter();
    String db = folder.resolve("db").toString();
    assertThat(Kith.run(out, new PrintWriter(err), "cypher", db, "RETURN 1")).isOne();
    assertThat(err.toString()).contains("-Xmx").hasLineCount(1);
  }

  @Test
  void aFailedLastCheckpointSaysThatTheCommitsAreSafe() throws IOException {
    Path db = folder.resolve("db");
    var session =
        new LocalSession(
            db, Options.defaults(), Cypher.standard(), QueryOptions.defaults(), Duration.ofDays(1));
    session.run(ROAD, _ -> true);
    Path obstacle = Files.createDirectories(db.resolve("checkpoint.tmp/obstacle"));
    assertThatThrownBy(session::close)
        .hasMessageContainingAll("Every commit is safe in the log", "write a checkpoint");
    Files.delete(obstacle);
    Files.delete(db.resolve("checkpoint.tmp"));
    assertThat(nodes()).isEqualTo("2");
  }

  @Test
  void aMistakeCreatesNothing() {
    assertThat(cypher("MATCH (n RETURN n").failedWith(1)).contains("Line 1, column 10");
    assertThat(folder.resolve("db")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MATCH (n) RETURN count(n)",
        "SHOW INDEXES",
        "EXPLAIN CREATE ()",
        ":param a => 1\nRETURN $a",
        ":begin\nMATCH (n) RETURN count(n);\n:commit"
      })
  void aReadOfNoDatabaseFailsAndCreatesNothing(String script) {
    assertThat(cypher(script).failedWith(1)).contains("holds no database");
    assertThat(folder.resolve("db")).doesNotExist();
  }

  @Test
  void aScriptMaySetParametersAndBeginBeforeTheWriteThatCreates() {
    cypher(":param n => 1 + 2\n:begin\n:rollback\n:begin\n:commit");
    assertThat(folder.resolve("db")).doesNotExist();
    cypher(":param n => 1 + 2\n:begin\nUNWIND range(1, $n) AS i CREATE ();\n:commit");
    assertThat(nodes()).isEqualTo("3");
  }

  @Test
  void aFolderWithOtherFilesIsLeftAlone() throws IOException {
    Files.writeString(folder.resolve("notes.txt"), "mine");
    assertThat(kith("cypher", folder, ROAD).failedWith(1)).contains("holds other files");
    assertThat(folder.toFile().list()).containsExactly("notes.txt");
  }

  @Test
  void aTableUsesCyphersNotation() {
    cypher(ROAD);
    assertThat(cypher(PATH).succeeded())
        .contains("(:City {name: 'Paris'})<-[:ROAD {km: 465}]-(:City {name: 'Lyon'})");
    assertThat(cypher("RETURN {`a b`: [\"it's\", null, 1.0, date('2024-01-31')]} AS m").succeeded())
        .contains("{`a b`: ['it\\'s', null, 1.0, 2024-01-31]}");
  }

  @Test
  void noValueOrHeadingControlsTheTerminal() {
    cypher(ROAD);
    assertThat(cypher("RETURN '\033[2J',\n['\033']").succeeded()).doesNotContain("\033");
  }

  @Test
  void jsonHasNodesEdgesAndPathsAsObjects() throws IOException {
    cypher(ROAD);
    JsonNode row = new ObjectMapper().readTree(cypher(PATH, "--format", "json").succeeded()).get(0);
    assertThat(row.get("a").fieldNames())
        .toIterable()
        .containsExactly("id", "labels", "properties");
    assertThat(row.get("r").fieldNames())
        .toIterable()
        .containsExactly("id", "type", "source", "target", "properties");
    assertThat(row.at("/r/target")).isEqualTo(row.at("/a/id"));
    assertThat(row.at("/p/nodes/0")).isEqualTo(row.get("a"));
    assertThat(row.at("/p/edges/0")).isEqualTo(row.get("r"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      7                | 7
      007              | "007"
      9007199254740993 | 9007199254740993
      1.0              | 1.0
      "7"              | "7"
      a=b              | "a=b"
      12 Main St       | "12 Main St"
      null             | null
      [1,{"a":true}]   | [1,{"a":true}]
      """)
  void aParameterIsJsonIfItCanBeAndOtherwiseText(String given, String json) {
    cypher(ROAD);
    assertThat(cypher("RETURN $x AS x", "--param", "x=" + given, "--format", "json").succeeded())
        .isEqualToIgnoringWhitespace("[{\"x\":" + json + "}]");
  }

  @Test
  void aParameterComesFromAJsonFile(@TempDir Path files) throws IOException {
    cypher(ROAD);
    Path rows = Files.writeString(files.resolve("rows.json"), "\uFEFF[{\"n\": 2},\n{\"n\": 3}]\n");
    String sum = "UNWIND $rows AS row RETURN sum(row.n) AS x";
    assertThat(cypher(sum, "--param", "rows=@" + rows, "--format", "json").succeeded())
        .isEqualToIgnoringWhitespace("[{\"x\":5}]");
    assertThat(cypher("RETURN $x AS x", "--param", "x=@ann").succeeded()).contains("@ann");
    Files.writeString(rows, "[1,\n2,]");
    assertThat(cypher(sum, "--param", "rows=@" + rows).failedWith(1)).contains("rows.json:2");
    assertThat(cypher(sum, "--param", "rows=@absent.json").failedWith(1)).contains("absent.json");
  }

  @Test
  void aParameterThatWouldLoseAValueIsRefused() {
    assertThat(cypher("CREATE ({x: $x})", "--param", "x=12E999").failedWith(2)).contains("quotes");
    assertThat(cypher("CREATE ($x)", "--param", "x={\"a\":1,\"a\":2}").failedWith(2))
        .contains("twice");
  }

  @Test
  void aParameterNeedsOneNameAndOneValue() {
    assertThat(cypher("RETURN 1", "--param", "x").failedWith(2)).contains("NAME=VALUE");
    assertThat(cypher("RETURN 1", "--param", "x=1", "--param", "x=2").failedWith(2))
        .contains("twice");
  }

  @Test
  void aScriptStopsAtItsFirstMistakeAndNamesItsPlaceInTheWhole() {
    Ran ran =
        piped(
            "\uFEFFCREATE ({s: ';'});\r\n// ;\r\nCREATE (); RETURN nope;\r\nCREATE ()"
                .getBytes(UTF_8));
    assertThat(ran.status()).isOne();
    assertThat(ran.err()).contains("kith: Line 3, column 19: ");
    assertThat(nodes()).isEqualTo("2");
  }

  @Test
  void aScriptsTransactionCommitsOnlyIfItSaysSo() {
    Ran ran = cypher(":begin\nCREATE (\n:begin);\n:commit\n:begin\nCREATE ();");
    assertThat(ran.status()).isOne();
    assertThat(ran.err()).contains("rolled back");
    assertThat(nodes()).isEqualTo("1");
  }

  @Test
  void aScriptInAnotherEncodingIsRefused() {
    assertThat(piped(ROAD.getBytes(UTF_16)).failedWith(1)).contains("UTF-8");
  }

  @Test
  void aPlanIsATableThatLeavesJsonReadable() {
    cypher(ROAD);
    assertThat(cypher("EXPLAIN MATCH (n) DETACH DELETE n").succeeded())
        .containsPattern("operator +details +estimatedRows\\R");
    Ran profiled = cypher("PROFILE MATCH (n) RETURN count(n) AS n", "--format", "json");
    assertThat(profiled.out()).isEqualToIgnoringWhitespace("[{\"n\":2}]");
    assertThat(profiled.err()).containsPattern("estimatedRows +rows +timeMillis");
  }

  @Test
  void limitsEndAQueryCleanly() {
    cypher(ROAD);
    assertThat(cypher(ShellTest.ENDLESS, "--timeout", "50ms").failedWith(1)).contains("time limit");
    assertThat(
            cypher("UNWIND range(1, 100000) AS i RETURN collect(i)", "--query-memory", "1M")
                .failedWith(1))
        .contains("memory");
  }

  private String nodes() {
    return cypher("MATCH (n) RETURN count(n)", "--format", "csv")
        .succeeded()
        .lines()
        .toList()
        .getLast();
  }

  private Ran cypher(String... arguments) {
    return kith(
        Stream.concat(Stream.of("cypher", folder.resolve("db")), Stream.of(arguments)).toArray());
  }

  private Ran piped(byte[] script) {
    InputStream before = System.in;
    System.setIn(new ByteArrayInputStream(script));
    try {
      return cypher();
    } finally {
      System.setIn(before);
    }
  }
}
