package org.kithdb.internal.loader.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.kithdb.loader.Import;

class WorkbookTest extends Imports {
  private static final String RELATION =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  /**
   * A workbook of sheets S0, S1 and so on. Style 1 shows a date, style 2 a time too, and 3 a
   * Chinese date.
   */
  private Path workbook(String... sheets) throws IOException {
    Map<String, String> parts = new LinkedHashMap<>();
    var listed = new StringBuilder();
    var related = new StringBuilder();
    for (int i = 0; i < sheets.length; i++) {
      listed.append("<sheet name='S%1$s' sheetId='%1$s' r:id='r%1$s'/>".formatted(i));
      related.append("<Relationship Id='r%1$s' Target='worksheets/s%1$s.xml'/>".formatted(i));
      parts.put(
          "xl/worksheets/s" + i + ".xml",
          "<worksheet><sheetData>" + sheets[i] + "</sheetData></worksheet>");
    }
    parts.put(
        "[Content_Types].xml",
        """
        <Types><Override PartName="/xl/workbook.xml" ContentType="%1$s.sheet.main+xml"/>
        <Override PartName="/xl/styles.xml" ContentType="%1$s.styles+xml"/></Types>"""
            .formatted("application/vnd.openxmlformats-officedocument.spreadsheetml"));
    parts.put(
        "xl/workbook.xml",
        "<workbook xmlns:r='%s'><sheets>%s</sheets></workbook>".formatted(RELATION, listed));
    parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + related + "</Relationships>");
    parts.put(
        "xl/styles.xml",
        "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='22'/><xf numFmtId='31'/></cellXfs></styleSheet>");
    Path file = folder.resolve("book.xlsx");
    try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    return file;
  }

  /** A cell is text, or else what follows the address in its tag. */
  private static String row(int number, String... cells) {
    var row = new StringBuilder("<row r='" + number + "'>");
    for (int i = 0; i < cells.length; i++) {
      String rest =
          cells[i].contains("<v>") ? cells[i] : "t='inlineStr'><is><t>" + cells[i] + "</t></is>";
      row.append("<c r='%s%s' %s</c>".formatted((char) ('A' + i), number, rest));
    }
    return row + "</row>";
  }

  @Test
  void aSheetGivesItsValuesAndNotTheirStorage() throws IOException {
    Path book =
        workbook(
            row(1, "Cities")
                + row(3, "id", "name", "size", "since", "seen", "open")
                + row(
                    4,
                    "><v>1</v>",
                    "Oslo, \"NO\"",
                    "><f>A4+0.1</f><v>1.1000000000000001</v>",
                    "s='1'><v>43861</v>",
                    "s='2'><v>43861.5</v>",
                    "t='b'><v>1</v>")
                + row(5, "><v>2</v>", "007"));
    assertThat(graph(new Import().nodes("City", book)))
        .containsExactly(
            "City{id=1, name='Oslo, \"NO\"', open=true, seen=2020-01-31T12:00:00Z, since=2020-01-31, size=1.1}",
            "City{id=2, name='007'}");
  }

  @Test
  void aLineBreakInACellIsKeptAndMovesNoRow() throws IOException {
    String rows =
        row(1, "id", "note") + row(2, "a", "1\n2_x000D_\n3 _x005F_x000D_") + row(3, "b", "\n\n");
    assertThat(graph(new Import().nodes("City", workbook(rows))))
        .containsExactly("City{id='a', note='1\n2\r\n3 _x000D_'}", "City{id='b', note='\n\n'}");

    Import repeating = new Import().nodes("City", workbook(rows + row(4, "a", "x\ny")));
    assertThat(refusal(repeating)).contains("book.xlsx:4:");
    Path bad = folder.resolve("bad.txt");
    assertThat(graph(repeating.skipBadRows(bad))).hasSize(2);
    assertThat(bad).content().contains("a,\"x\ny\"");
  }

  @Test
  void numbersAndDatesDoNotDependOnALocale() throws IOException {
    Path book =
        workbook(
            row(1, "id", "size", "day")
                + row(2, "a", "><v>1.234</v>", "s='3'><v>43861</v>")
                + row(3, "b", "2,5"));
    assertThat(graph(new Import().nodes("City", book).decimalComma(true)))
        .containsExactly("City{day=2020-01-31, id='a', size=1.234}", "City{id='b', size=2.5}");
  }

  @Test
  void aFarRowOrColumnCannotMakeASmallSheetHuge() throws IOException {
    assertThat(
            refusal(new Import().nodes("City", workbook(row(1, "id") + row(2_000_000_000, "a")))))
        .contains("book.xlsx:1:", "no sheet has a row 2000000000");
    String wide = "<row><c r='XFD1'><v>1</v></c></row>" + "<row/>".repeat(100_000);
    assertThat(refusal(new Import().nodes("City", workbook(wide)))).contains("book.xlsx:");
  }

  @Test
  void aForgedIndexIsRefusedBeforeRoomIsMadeForIt() throws IOException {
    String farColumn = row(1, "id") + "<row r='2'><c r='ZZZZZZ2'><v>1</v></c></row>";
    assertThat(refusal(new Import().nodes("City", workbook(farColumn))))
        .contains("book.xlsx:2:", "no sheet has a cell \"ZZZZZZ2\"");
    String farText = row(1, "id") + row(3, "t='s'><v>2000000000</v>");
    assertThat(refusal(new Import().nodes("City", workbook(farText))))
        .contains("book.xlsx:3:", "has no text 2000000000");
  }

  @Test
  void oneOfSeveralSheetsMustBeChosen() throws IOException {
    Path book = workbook(row(1, "id") + row(2, "a"), row(1, "from", "to") + row(2, "a", "a"));
    Import job = new Import().nodes("City", book).edges("ROAD", "City", "City", book);
    assertThat(refusal(job)).contains("book.xlsx", "--sheet", "\"S0\", \"S1\"");
    assertThat(graph(job.sheet("City", "s0").sheet("ROAD", "S1")))
        .containsExactly("City{id='a'}", "City-ROAD-City 0>0{}");
  }

  @Test
  void aFaultHasItsRowAndCause() throws IOException {
    assertThat(
            refusal(new Import().nodes("City", workbook(row(1, "id") + row(2, "a") + row(9, "a")))))
        .contains("book.xlsx:9", "already has id");
    assertThat(refusal(new Import().nodes("City", workbook(row(1, "id") + row(2, "&e;")))))
        .contains("book.xlsx", "damaged");
    assertThat(refusal(new Import().nodes("City", workbook(row(1, "a".repeat(20 << 20))))))
        .contains("expands more than");
    assertThat(refusal(new Import().nodes("City", file("text.xlsx", "id\n1\n"))))
        .contains("text.xlsx", "no Excel workbook");
  }
}
