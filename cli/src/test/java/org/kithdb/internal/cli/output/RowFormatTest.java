package org.kithdb.internal.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.binding.Rows;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;

class RowFormatTest {
  record Row(long id, String text, List<String> tags, boolean isNew) {}

  private static final List<Row> ROWS =
      List.of(
          new Row(-1, "=1+1, \"é\"", List.of("a"), true),
          new Row(20, "\033[2J\n東京", List.of(), false));

  @Test
  void tableAlignsWideLettersAndEscapesControlCharacters() throws IOException {
    assertThat(print(RowFormat.TABLE, ROWS))
        .isEqualToNormalizingNewlines(
            """
            id  text             tags   isNew
            --  ---------------  -----  -----
            -1  =1+1, "é"        ["a"]   true
            20  \\u001b[2J\\n東京  []     false
            """);
  }

  @Test
  void csvGuardsFormulasButNotNumbersOrPhoneNumbers() throws IOException {
    List<Row> rows =
        Stream.of("=1+1", "@SUM(A1)", "-A1", "+44 (20) 7946-0958", "-1.5e3")
            .map(text -> new Row(-1, text, List.of(), true))
            .toList();
    assertThat(print(RowFormat.CSV, rows).lines().skip(1).map(line -> line.split(",", -1)[1]))
        .containsExactly("'=1+1", "'@SUM(A1)", "'-A1", "+44 (20) 7946-0958", "-1.5e3");
  }

  @Test
  void arraysPointsAndTimesLoseNothing() throws IOException {
    String zoned = "2024-01-31T23:30:00.000000001+01:00[Europe/Oslo]";
    List<Object> values =
        List.of(
            new byte[] {-5, 0, 0},
            new float[] {0.1f},
            Point.cartesian(1, 2),
            CalendarDuration.parse("P1M"),
            ZonedDateTime.parse(zoned));
    var text = new StringWriter();
    RowFormat.SPREADSHEET.print(
        new Rows(List.of("v"), values.stream().map(List::of).toList()), new PrintWriter(text));
    assertThat(text.toString().replace("\"", "").lines())
        .containsExactly("v", "'+wAA", "[0.1]", "{x:1.0,y:2.0,crs:cartesian}", "P1M", zoned);
  }

  @Test
  void rawKeepsEveryValueAsItIs() throws IOException {
    assertThat(print(RowFormat.RAW, ROWS))
        .isEqualToNormalizingNewlines(
            "id,text,tags,isNew\n"
                + "-1,\"=1+1, \"\"é\"\"\",\"[\"\"a\"\"]\",true\n"
                + "20,\"\033[2J\n東京\",[],false\n");
  }

  @Test
  void spreadsheetDisarmsFormulasButNotNumbers() throws IOException {
    assertThat(print(RowFormat.SPREADSHEET, ROWS)).contains("\n-1,\"'=1+1");
  }

  @Test
  void noRowsStillGiveAnArrayOrAHeader() throws IOException {
    assertThat(print(RowFormat.JSON, List.of())).isEqualToIgnoringWhitespace("[]");
    assertThat(print(RowFormat.CSV, List.of())).isEqualToIgnoringNewLines("id,text,tags,isNew");
  }

  private static String print(RowFormat format, List<Row> rows) throws IOException {
    var text = new StringWriter();
    format.print(Rows.of(Row.class, rows), new PrintWriter(text));
    return text.toString();
  }
}
