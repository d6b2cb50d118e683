package org.kithdb.internal.cli.cypher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.internal.cli.FailingLink;
import org.kithdb.internal.cli.Kith;
import org.kithdb.internal.cli.Ran;
import org.kithdb.internal.cli.ServedGraph;
import org.kithdb.server.ServerOptions;

@Timeout(120)
class RemoteCypherTest {
  private static final String SCRIPT =
      """
      CREATE (:City:Port {name: 'Lyon'})-[:ROAD {km: 465}]->(:City {name: '=Paris'});
      CREATE INDEX names FOR (c:City) ON c.name;
      MATCH p = (a)<-[r]-(b) RETURN a, r, p, $given AS given;
      :param all => [point({x: 1, y: 2}), point({latitude: 1, longitude: 2, height: 3}), null]
      :param times => [date('2020-01-31'), time('10:00+01:00'), localtime('10:00'), duration('P1DT-1.5S')]
      :param zoned => {a: datetime('2020-10-25T02:30+01:00[Europe/Oslo]'), b: localdatetime('2020-01-01')}
      RETURN $all, $times, $zoned, 0.0 / 0.0;
      MATCH (n:Town:Village) RETURN n.size;
      EXPLAIN CALL { MATCH (c:City) RETURN c UNION MATCH (c:Port) RETURN c } OPTIONAL MATCH (c)-->(d)-->() RETURN d;
      UNWIND [1, 2] AS i CALL (i) { CREATE (:Batch {i: i}) } IN TRANSACTIONS OF 1 ROW;
      :begin
      CREATE (:Undone);
      :rollback
      :begin
      MATCH (b:Batch) DELETE b;
      :commit
      MATCH (n) RETURN count(n);
      RETURN 1,
         nope;
      """;

  @AutoClose private final ServedGraph served = new ServedGraph();

  @ParameterizedTest
  @ValueSource(strings = {"table", "json", "csv"})
  void aScriptPrintsWhatItDoesOnAFolder(String format, @TempDir Path folder) {
    String given = "given={\"a\": [1, 2.5, null, \"x\"]}";
    Ran local = kith("cypher", folder, SCRIPT, "--format", format, "--param", given);

    assertThat(local.err()).contains("Warning: ", "Line 19, column 4: ");
    assertThat(kith("cypher", "--url", served.url(), SCRIPT, "--format", format, "--param", given))
        .isEqualTo(local);
  }

  @Test
  void everyAddressOfAServerWorks() {
    String bolt = served.boltUrl();
    for (String url : List.of(served.server.url() + "/", bolt, bolt.replace("bolt", "neo4j"))) {
      assertThat(kith("cypher", "--url", url, "RETURN 6 * 7").succeeded()).contains("42");
    }
  }

  @Test
  void aServerWithNoBoltHasNoneOnItsMainPort() {
    try (var without = new ServedGraph(new ServerOptions().withoutBolt())) {
      assertThat(kith("cypher", "--url", without.url(), "RETURN 1").failedWith(1))
          .contains("Cannot connect", "serves Bolt");
    }
  }

  @Test
  void aProfileHasRowsAndTimes() {
    assertThat(remote("PROFILE UNWIND range(1, 77) AS i RETURN sum(i)").succeeded())
        .containsPattern("Unwind .* 77 +\\d+\\.\\d{3}");
  }

  @Test
  void aTimeoutStopsTheStatement() {
    assertThat(
            kith("cypher", "--url", served.url(), ShellTest.ENDLESS, "--timeout", "50ms")
                .failedWith(1))
        .contains("time limit");
  }

  @Test
  void aScriptThatLeavesItsTransactionOpenChangesNothing() {
    assertThat(remote(":begin\nCREATE ();").err()).contains("rolled back");
    assertThat(served.run("MATCH (n) RETURN n")).isEmpty();
  }

  @Test
  void aNodeIsRefusedAsAParameter() {
    served.run("CREATE ()");
    assertThat(remote(":param all => COLLECT { MATCH (n) RETURN n }").failedWith(1))
        .contains("takes no node");
  }

  @Test
  void rowsStreamUntilNobodyReadsThem() {
    var closed =
        new Writer() {
          @Override
          public void write(char[] text, int offset, int length) throws IOException {
            throw new IOException("Broken pipe");
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    var err = new StringWriter();
    String endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN b";

    Kith.run(
        new PrintWriter(closed), new PrintWriter(err), "cypher", "--url", served.url(), endless);

    assertThat(err.toString()).contains("could not be written").hasLineCount(1);
  }

  @Test
  void aWriteWhoseAnswerIsLostIsUnknownAndNotSentAgain() throws IOException {
    assertThat(losingTheAnswerTo("CREATE", "CREATE ()")).contains("lost", "outcome is unknown");
    assertThat(served.run("MATCH (n) RETURN n")).hasSize(1);
  }

  @Test
  void aCommitWhoseAnswerIsLostIsUnknown() throws IOException {
    String commit = "\u00b0\u0012";
    assertThat(losingTheAnswerTo(commit, ":begin\nCREATE ();\n:commit"))
        .contains("outcome of the commit is unknown");
    assertThat(served.run("MATCH (n) RETURN n")).hasSize(1);
  }

  @Test
  void aTransactionThatLosesItsConnectionChangesNothing() throws IOException {
    assertThat(losingTheAnswerTo("CREATE", ":begin\nCREATE ();\n:commit"))
        .contains("lost", "changed nothing");
    assertThat(served.run("MATCH (n) RETURN n")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "--imports=., is for a scratch database or a local one",
    "--query-memory=1G, is for a scratch database or a local one",
    "--read-only, is for a folder",
    "RETURN 2, leave out DB",
    "--trust=server.pem, --trust needs a URL"
  })
  void whatWouldBeIgnoredIsRefused(String argument, String complaint) {
    assertThat(kith("cypher", "--url", served.url(), "RETURN 1", argument).failedWith(2))
        .contains(complaint);
  }

  @Test
  void aUrlIsNoFolder() {
    assertThat(kith("cypher", served.url(), "CREATE ()").failedWith(2)).contains("--url");
    assertThat(kith("cypher").failedWith(2)).contains("DB");
  }

  private String losingTheAnswerTo(String request, String script) throws IOException {
    try (var link = new FailingLink(served.server.address(), request)) {
      Ran ran = kith("cypher", "--url", link.url(), script);
      assertThat(ran.status()).isOne();
      assertThat(ran.err()).doesNotContain("Exception");
      return ran.err();
    }
  }

  private Ran remote(String script) {
    return kith("cypher", "--url", served.url(), script);
  }
}
