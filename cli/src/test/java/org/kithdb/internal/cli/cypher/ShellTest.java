package org.kithdb.internal.cli.cypher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jline.terminal.Size;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.Options;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.internal.cli.output.RowFormat;
import org.kithdb.procedure.Procedure;

/** Types into the shell through a terminal in memory. */
@Timeout(120)
class ShellTest {
  static final String ENDLESS =
      "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b UNWIND range(1, 100000) AS c RETURN max(a + b + c)";

  /** The terminal shows this once for each line that the shell starts to read. */
  private static final String READING = "\033[?2004h";

  record Nothing() {}

  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final CountDownLatch started = new CountDownLatch(1);
  @TempDir private Path folder;
  private LineDisciplineTerminal terminal;
  private Session session;
  private Thread shell;

  @BeforeEach
  void start() throws IOException, InterruptedException {
    var announce =
        new Procedure.Read<Nothing, Nothing>(
            "announce",
            "Says that the query runs.",
            Nothing.class,
            Nothing.class,
            _ ->
                (_, _) -> {
                  started.countDown();
                  return List.of();
                });
    session = newSession(announce);
    terminal = new LineDisciplineTerminal("test", "xterm", screen, UTF_8);
    terminal.setSize(Size.of(200, 50));
    shell =
        Thread.ofPlatform()
            .daemon()
            .start(new Shell(session, RowFormat.CSV, terminal, folder.resolve("history"))::run);
    awaitPrompt();
  }

  Session newSession(Procedure<?, ?> procedure) {
    return new LocalSession(
        folder.resolve("db"),
        Options.defaults(),
        Cypher.of(List.of(procedure)),
        QueryOptions.defaults(),
        Duration.ofMinutes(5));
  }

  @AfterEach
  void stop() throws IOException, InterruptedException {
    type(":exit\r");
    shell.join();
    terminal.close();
    session.close();
  }

  @Test
  void aStatementGoesOnUntilItsSemicolon() throws Exception {
    assertThat(enter("RETURN 'a;!!\\\\' +\r'b' AS text\r;")).contains("a;!!\\b");
  }

  @Test
  void aMistakeLeavesTheShellRunning() throws Exception {
    assertThat(enter("RETURN nope;")).contains("Line 1, column 8").doesNotContain("Exception");
    assertThat(enter(":comit")).contains("Did you mean :commit?");
    assertThat(folder.resolve("db")).doesNotExist();
  }

  @Test
  void parametersAreExpressionsThatLast() throws Exception {
    enter(":param a => 6 * 1000");
    enter(":param {b: $a + 1}");
    assertThat(enter("RETURN $a + $b;")).contains("12001");
    assertThat(enter(":param")).contains("{a: 6000, b: 6001}");
  }

  @Test
  void aTransactionKeepsOrUndoesAllItsStatements() throws Exception {
    enter(":begin");
    enter("CREATE ({n: 1000});");
    enter(":rollback");
    enter(":begin");
    enter("CREATE ({n: 200}); CREATE ({n: 30});");
    enter(":commit");
    assertThat(enter("MATCH (a) RETURN 'sum ' + sum(a.n);")).contains("sum 230");
  }

  @Test
  void nothingCommitsAfterAFailureInATransaction() throws Exception {
    enter(":begin");
    enter("CREATE (); RETURN 1 / 0;");
    assertThat(enter("CREATE ();")).contains(":rollback");
    assertThat(enter(":commit")).contains("rolled back");
    assertThat(enter("MATCH (a) RETURN 'count ' + count(a);")).contains("count 0");
  }

  @Test
  void ctrlCCancelsTheQueryAndNotTheShell() throws Exception {
    screen.reset();
    type("CALL announce() " + ENDLESS + ";\r");
    started.await();
    type("\003");
    assertThat(awaitPrompt()).contains("cancelled");
    assertThat(enter("RETURN 6000 * 7;")).contains("42000");
  }

  @Test
  void ctrlCFailsTheOpenTransaction() throws Exception {
    enter(":begin");
    enter("CREATE ();");
    screen.reset();
    type("CALL announce() " + ENDLESS + ";\r");
    started.await();
    type("\003");
    assertThat(awaitPrompt()).contains("cancelled");
    assertThat(enter(":commit")).contains("rolled back");
    assertThat(enter("CREATE () WITH 1 AS one MATCH (a) RETURN 'count ' + count(a);"))
        .contains("count 1");
  }

  @Test
  void ctrlCStopsRowsThatKeepComing() throws Exception {
    screen.reset();
    type("UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN 'row ' + b;\r");
    while (!screen.toString(UTF_8).contains("row 5000")) {
      Thread.sleep(5);
    }
    type("\003");
    assertThat(awaitPrompt()).contains("cancelled");
    assertThat(enter("RETURN 6000 * 7;")).contains("42000");
  }

  @Test
  void historyIsPrivateAndComesBack() throws Exception {
    enter("RETURN 6000 * 7;");
    assertThat(enter("\020")).contains("42000");
    assertThat(folder.resolve("history")).content().contains("RETURN 6000 * 7;");
    assertThat(
            PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("history"))))
        .isEqualTo("rw-------");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      retu~ 6000 * 7;                                  | 42000
      RETURN toUpp~'lyon');                            | LYON
      MATCH (c:Ci~) RETURN c.popu~;                    | 520000
      MATCH ()-[r:RO~]->({popu~: 520000}) RETURN r.km; | 465
      CALL annou~() RETURN 6000 * 7;                   | 42000
      :hel~                                            | Open a transaction
      """)
  void tabCompletesNames(String typed, String answer) throws Exception {
    enter("CREATE ()-[:ROAD {km: 465}]->(:City {population: 520000});");
    assertThat(enter(typed.replace('~', '\t'))).contains(answer);
  }

  /** Returns what the terminal shows until the next prompt. */
  private String enter(String keys) throws IOException, InterruptedException {
    screen.reset();
    type(keys + "\r");
    return awaitPrompt();
  }

  private void type(String keys) throws IOException {
    terminal.processInputBytes(keys.getBytes(UTF_8));
  }

  private String awaitPrompt() throws InterruptedException {
    while (!screen.toString(UTF_8).contains(READING)) {
      Thread.sleep(5);
    }
    return screen.toString(UTF_8);
  }
}
