package org.kithdb.internal.loader.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.loader.DateOrder;
import org.kithdb.loader.Import;
import org.kithdb.loader.ImportReport;
import org.kithdb.schema.Column;
import org.kithdb.schema.Type;

class SavedFilesTest extends Imports {
  @Test
  void missingIsNullAndEmptyQuotesAreTheEmptyString() throws IOException {
    assertThat(graph(cities("id,nick\n1,\n2,\"\"\n3,x\n")))
        .containsExactly("City{id=1}", "City{id=2, nick=''}", "City{id=3, nick='x'}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffid,name,area,since\n1,café,1234.5,2020-01-31\n2,elm,-3,2021-02-01\n",
        "id,name,area,since\r\n1,café,1234.5,2020-01-31\r\n2,elm,-3,2021-02-01",
        "id|name|area|since\r1|café|1,234.5|1/31/2020\r2|elm|\u22123|2/1/2021\r",
        "sep=;\nid;name;area;since;\n1;café;1.234,5;31.01.2020;\n;;;;\n2;elm;-3;01.02.2021;\n",
        "Cities, 2024\n\nid \tname\tarea\tsince\n1\tcafé\t1234,5\t31 Jan 2020\n2\telm\t-3\t1-Feb-2021\n",
        "Cities,,,\nid, name, area, since\n\"1\", \"café\", 1.2345e3, \"Jan 31, 2020\"\n2, elm , -3, 2021/02/01"
      })
  void filesAsPeopleSaveThemGiveTheSameGraph(String text) throws IOException {
    assertThat(graph(cities(text)))
        .containsExactly(
            "City{area=1234.5, id=1, name='café', since=2020-01-31}",
            "City{area=-3.0, id=2, name='elm', since=2021-02-01}");
  }

  @Test
  void aQuotedLineBreakIsTextAndItsLinesAreCounted() throws IOException {
    String text = "id,text\n1,\"top\n2,fake\nend\"\n3,5\" disk\n";
    assertThat(graph(cities(text)))
        .containsExactly("City{id=1, text='top\n2,fake\nend'}", "City{id=3, text='5\" disk'}");
    assertThat(refusal(cities(text + "4,\"open\n5,x\n"))).contains("cities.csv:6", "never closed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1                    | 9007199254740993          | 9007199254740993
          1                    | 007                       | '007'
          0.5                  | 9007199254740993          | '9007199254740993'
          1                    | 9223372036854775808       | '9223372036854775808'
          1                    | -9223372036854775808      | -9223372036854775808
          1                    | +4420                     | '+4420'
          0.5                  | 1e-400                    | '1e-400'
          0.5                  | 1e400                     | '1e400'
          0.5                  | 4.9e-324                  | 4.9E-324
          0.5                  | 0.0e-400                  | 0.0
          0.5                  | NaN                       | NaN
          true                 | FALSE                     | false
          2020-01-01           | 2020-01-01 10:00:00+05:30 | 2020-01-01T10:00+05:30
          1/31/2020 9:00 AM    | 2/1/2020 12:30 AM         | 2020-02-01T00:30:00Z
          2020-01-01           | 2020-02-30                | '2020-02-30'
          """)
  void aTypeFitsTheWholeColumn(String first, String last, String stored) throws IOException {
    assertThat(graph(cities("id,v\n1,%s\n2,%s\n".formatted(first, last))).getLast())
        .isEqualTo("City{id=2, v=%s}".formatted(stored));
  }

  @Test
  void theLastCellOfALongFileCountsAndFewWordsGetADictionary() throws IOException {
    var text = new StringBuilder("id,size,kind\n");
    for (int i = 0; i < 30_000; i++) {
      text.append(i).append(',').append(i).append(",k").append(i % 3).append('\n');
    }
    ImportReport report = cities(text + "-1,0.5,k0\n").into(folder.resolve("db"));

    assertThat(report.tables().getFirst().columns())
        .containsExactly(
            new Column("id", Type.LONG, false),
            new Column("size", Type.DOUBLE, false, true),
            new Column("kind", Type.STRING, true, true));
    assertThat(refusal(cities(text + "7,1,k0\n"))).contains("cities.csv:30002", "cities.csv:9");
  }

  @Test
  void whatIsAmbiguousNamesTheOptionThatSettlesIt() throws IOException {
    Import dates = cities("id,since\n1,01/02/2024\n");
    assertThat(refusal(dates)).contains("cities.csv:2", "01/02/2024", "--date-order");
    assertThat(graph(dates.dateOrder(DateOrder.DMY)))
        .containsExactly("City{id=1, since=2024-02-01}");

    Import numbers = cities("id;area\n1;1,234\n");
    assertThat(refusal(numbers)).contains("1,234", "--decimal");
    assertThat(graph(numbers.decimalComma(true))).containsExactly("City{area=1.234, id=1}");
  }

  @Test
  void otherEncodingsAreReadOnlyWhenNamed() throws IOException {
    for (var encoding : List.of(ISO_8859_1, UTF_16)) {
      Path file = Files.writeString(folder.resolve("c.csv"), "id,name\n1,café\n", encoding);
      Import job = new Import().nodes("City", file);
      assertThat(refusal(job)).contains("not UTF-8", "--encoding");
      assertThat(graph(job.encoding(encoding))).containsExactly("City{id=1, name='café'}");
    }
  }

  @Test
  void whatIsNoHeaderOrNoNodeIsRefused() throws IOException {
    assertThat(refusal(cities("1,Oslo\n2,Bern\n"))).contains("expected a header");
    assertThat(refusal(cities(""))).contains("empty");
    assertThat(refusal(cities("id,n\n1,2\n2,3\nTotal,2\n"))).contains("cities.csv:4", "Total");
    assertThat(refusal(cities("id,n\n1,2,3\n2,3,4\n"))).contains("cities.csv:2", "has 3");
  }

  @Test
  void jsonLinesKeepTheirTypes() throws IOException {
    Path lines =
        file(
            "c.jsonl",
            """
            {"zip":"12","id":9007199254740993,"tags":["a",1],"v":1,"since":"2020-01-31"}

            {"id":2,"v":"x","zip":null,":LABEL":["Port"]}
            """);
    assertThat(graph(new Import().nodes("City", lines)))
        .containsExactly(
            "City{id=9007199254740993, since=2020-01-31, tags=[a, 1], v=1, zip='12'}",
            "City:Port{id=2, v='x'}");
    assertThat(refusal(new Import().nodes("City", file("d.jsonl", "{\"id\":1}\n{\"id\":\n"))))
        .contains("d.jsonl:2", "one JSON object");
  }

  @Test
  void keysThatADataFrameSavedWithAPointAreWhole() throws IOException {
    assertThat(graph(cities("id\n1.0\n20.0\n"))).containsExactly("City{id=1}", "City{id=20}");
    assertThat(graph(cities("id\n1.0\n1.1\n"))).containsExactly("City{id='1.0'}", "City{id='1.1'}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1e-400", "-2.4E-324", "1e400"})
  void noNumberIsRoundedToZeroOrInfinity(String text) throws IOException {
    assertThat(refusal(cities("id,p:double\n1," + text)))
        .contains("cities.csv:2", "range of a DOUBLE", text);
    assertThat(refusal(cities("id,p:double[]\n1,1;" + text))).contains("cities.csv:2", text);
    for (String item : List.of(text, "{\"double\":\"%s\"}".formatted(text))) {
      assertThat(refusal(listOf(item).type("v", Type.LIST))).contains("c.jsonl:1");
    }
  }

  @Test
  void theItemsOfAListAreReadAsMembersAre() throws IOException {
    assertThat(graph(listOf("NaN,-Infinity,1.5")))
        .containsExactly("City{id=1, v=[NaN, -Infinity, 1.5]}");
    assertThat(refusal(listOf("\"\\ud800\"").type("v", Type.LIST))).contains("c.jsonl:1");
    assertThat(refusal(listOf("1".repeat(1001)))).contains("c.jsonl:1", "maximum allowed (1000)");
  }

  private Import listOf(String items) throws IOException {
    return new Import().nodes("City", file("c.jsonl", "{\"id\":1,\"v\":[%s]}".formatted(items)));
  }
}
