package org.kithdb.internal.cli.cypher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.cli.Ran.kith;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.internal.cli.Kith;
import org.kithdb.internal.cli.Ran;

@Timeout(60)
class StreamedOutputTest {
  private static final String TEXT = "x".repeat(200);
  private static final String ROWS = "UNWIND range(1, 5000) AS i RETURN i, '" + TEXT + "' AS text";

  @TempDir private Path folder;

  @BeforeEach
  void create() {
    assertThat(kith("cypher", folder, "CREATE ()").status()).isZero();
  }

  @Test
  void resultLargerThanTheStatementsMemoryIsPrintedWhole() throws IOException {
    assertThat(print(ROWS, "csv").succeeded().lines())
        .hasSize(5001)
        .last()
        .isEqualTo("5000," + TEXT);
    List<String> table = print(ROWS, "table").succeeded().lines().toList();
    assertThat(table).hasSize(5002).endsWith("5000  " + TEXT);
    assertThat(table.get(2)).isEqualTo("   1  " + TEXT);
    var json = new ObjectMapper().readTree(print(ROWS, "json").succeeded());
    assertThat(json.size()).isEqualTo(5000);
    assertThat(json.at("/4999/i").asInt()).isEqualTo(5000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "json", "csv"})
  void failureAfterRowsIsUnmistakable(String format) {
    Ran ran = print(ROWS + ", 1 / (5000 - i) AS late", format);
    assertThat(ran.status()).isOne();
    assertThat(ran.out()).contains(TEXT).doesNotContain("]");
    assertThat(ran.err()).contains("not all of its result", "kith: ");
  }

  @Test
  void writeThatFailsPrintsNoRow() {
    Ran ran =
        kith("cypher", folder, "UNWIND range(1, 5000) AS i CREATE () RETURN i, 1 / (5000 - i)");
    assertThat(ran.status()).isOne();
    assertThat(ran.out()).isEmpty();
  }

  @Test
  void closedPipeEndsTheStatement() throws IOException {
    var closed = Writer.nullWriter();
    closed.close();
    var err = new StringWriter();
    String endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN b";
    assertThat(
            Kith.run(
                new PrintWriter(closed),
                new PrintWriter(err),
                "cypher",
                folder.toString(),
                endless))
        .isOne();
    assertThat(err.toString()).contains("could not be written");
  }

  private Ran print(String query, String format) {
    return kith("cypher", folder, query, "--format", format, "--query-memory", "1M");
  }
}
