package org.kithdb.internal.loader.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QuotingTest {
  private static final Format CSV = new Format(Format.Syntax.CSV, ',', UTF_8, 0);

  private final Records records = new Records();

  @Test
  void aQuotedLineBreakMayLieOnAnyChunkBoundary() throws IOException {
    String text = "id,text\n1,\"top\n2,fake\nend\"\n3,ok\n4,5\" disk\r\n5, \"a\"\"\r\n\" \r\n6,é";
    for (int size = 1; size <= text.length() + 2; size++) {
      assertThat(rows(text, size))
          .containsExactly(
              "0:[id, text]",
              "1:[1, top\n2,fake\nend]",
              "4:[3, ok]",
              "5:[4, 5\" disk]",
              "6:[5, a\"\r\n]",
              "8:[6, é]");
    }
  }

  @Test
  void anyTextGivesTheSameRowsOrFaultHoweverItIsCut() throws IOException {
    var random = new Random(5);
    String alphabet = "\"\"\",,\n\r aa";
    for (int round = 0; round < 1500; round++) {
      var text = new StringBuilder();
      random
          .ints(random.nextInt(24), 0, alphabet.length())
          .forEach(i -> text.append(alphabet.charAt(i)));
      assertThat(rows(text.toString(), 1 + random.nextInt(8)))
          .as(Line.quote(text.toString()))
          .isEqualTo(rows(text.toString(), 100));
    }
  }

  private List<String> rows(String text, int size) throws IOException {
    var chunks = new Chunks(new ByteArrayInputStream(text.getBytes(UTF_8)), CSV, size);
    List<String> rows = new ArrayList<>();
    int line = 0;
    try {
      for (ByteBuffer chunk; (chunk = chunks.next()) != null; line += records.lineBreaks()) {
        records.parse(chunk, CSV, List.of());
        for (int i = 0; i < records.count(); i++) {
          var cells = IntStream.range(records.firstCell(i), records.firstCell(i + 1));
          rows.add(line + records.line(i) + ":" + cells.mapToObj(records::text).toList());
        }
      }
    } catch (RowEnds.QuoteException e) {
      rows.add(line + e.line + ":" + e.getMessage());
    }
    return rows;
  }
}
