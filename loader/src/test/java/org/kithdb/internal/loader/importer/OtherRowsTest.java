package org.kithdb.internal.loader.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.loader.Export;
import org.kithdb.loader.ExportFormat;
import org.kithdb.loader.Import;
import org.kithdb.loader.ImportReport;

/** Rows that are no data: totals, repeated headers, titles, and bad rows. */
class OtherRowsTest extends Imports {
  private static final List<String> TWO_CITIES =
      List.of("City{name='Oslo', pop=700}", "City{name='Bergen', pop=280}");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Oslo,700\nBergen,280\nTotal,980\n",
        "Oslo,700\nBergen,280\n\nGRAND TOTAL:,980.00\n",
        "Total,980\nOslo,700\nBergen,280\n",
        "Oslo,700\nBergen,280\nNorway Total,980\nSum,980\n"
      })
  void aRowOfTotalsIsNoNode(String rows) throws IOException {
    Import job = cities("name,pop\n" + rows);
    assertThat(graph(job)).isEqualTo(TWO_CITIES);
    assertThat(remarks(job)).contains("left out a row of totals", "--keep-all-rows");
    assertThat(graph(job.keepAllRows())).hasSizeGreaterThan(2);
  }

  @Test
  void totalsSwayNoTypeAndMayComeInSections() throws IOException {
    String text = "id;area\n1;0,1\n2;0,2\nSubtotal;0,3\n3;1,5\n4;2\nSubtotal;3,5\nTotal;3,8\n";
    assertThat(graph(cities(text)))
        .containsExactly(
            "City{area=0.1, id=1}",
            "City{area=0.2, id=2}",
            "City{area=1.5, id=3}",
            "City{area=2.0, id=4}");
  }

  @Test
  void totalsAreFoundAcrossBatches() throws IOException {
    var text = new StringBuilder("id,pop\n");
    IntStream.range(0, 100_000).forEach(i -> text.append(i).append(",1234567\n"));
    ImportReport report = cities(text + "Total,123456700000\n").into(folder.resolve("db"));
    assertThat(report.tables().getFirst().rows()).isEqualTo(100_000);
  }

  @Test
  void aCompanyNamedTotalStays() throws IOException {
    assertThat(graph(cities("name,pop\nShell,700\nBP,280\nTotal,981.5\n")))
        .contains("City{name='Total', pop=981.5}");
    assertThat(graph(cities("name,pop\nShell,700\nTotal,300\nBP,280\nSum,1280\n")))
        .hasSize(3)
        .contains("City{name='Total', pop=300}");
    assertThat(graph(cities("name,land\nShell,UK\nBP,UK\nTotal,FR\n"))).hasSize(3);
  }

  @Test
  void aRowWithSomeSumsIsRefused() throws IOException {
    assertThat(refusal(cities("name,pop,age\nOslo,700,30\nBergen,280,40\nTotal,980,35\n")))
        .contains("cities.csv:4", "may hold totals", "--keep-all-rows");
    assertThat(refusal(cities("id,name,pop\n1,Oslo,700\n2,Bergen,280\n3,Total,980\n")))
        .contains("may hold totals");
  }

  @Test
  void edgesLoseTheirTotalsAndRepeatedHeaders() throws IOException {
    Path roads = file("r.csv", "from,to,km\n1,2,5\nfrom,to,km\n2,1,6\nTotal,,11\n");
    assertThat(graph(cities("id\n1\n2\n").edges("ROAD", null, null, roads)))
        .endsWith("City-ROAD-City 0>1{km=5}", "City-ROAD-City 1>0{km=6}")
        .hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"name,pop", "Name, POP,", "\ufeffname,pop", "\ufeff\"name\",\"pop\""})
  void aRepeatedHeaderIsNoNode(String header) throws IOException {
    Import job = cities("name,pop\nOslo,700\n" + header + "\nBergen,280\n");
    assertThat(graph(job)).isEqualTo(TWO_CITIES);
    assertThat(remarks(job)).contains("cities.csv:3: left out a repeated header");
  }

  @Test
  void aSecondHeaderInAnotherOrderIsRefused() throws IOException {
    assertThat(refusal(cities("name,pop\nOslo,700\npop,name\n280,Bergen\n")))
        .contains("cities.csv:3", "another order");
  }

  @Test
  void anExportKeepsRowsThatLookLikeNoData() throws IOException {
    try (Database db = Database.inMemory()) {
      cities("name,pop\nOslo,700\nBergen,280\nTotal,980\n")
          .nodes("Word", file("w.csv", "word\nword\n"))
          .keepAllRows()
          .into(db);
      Export export = db.read(tx -> Export.write(tx, folder.resolve("out"), ExportFormat.CSV));
      assertThat(graph(new Import().schema(export.schemaFile()))).hasSize(4).isEqualTo(dump(db));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Oslo,700\nBergen,280", "Ann,1985\nBob,1990", "Ann,2020-01-31\nBob,2021-01-31"})
  void nodesWithNoHeaderAreRefused(String text) throws IOException {
    assertThat(refusal(cities(text))).contains("cities.csv:1", "expected a header", "--key");
  }

  @Test
  void yearsMayHeadFigures() throws IOException {
    assertThat(graph(cities("name,2020\nOslo,700\n")))
        .containsExactly("City{2020=700, name='Oslo'}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name\nOslo,Norway\nLyon,France\nBern,Swiss",
        "name,pop\n\nOslo,7,x\nLyon,5,y\nBern,1,z"
      })
  void aNarrowHeaderIsNoTitle(String text) throws IOException {
    assertThat(refusal(cities(text))).contains("cities.csv:1", "fewer names", "--skip-lines");
  }

  @Test
  void aShortTitleAboveAPlainHeaderIsATitle() throws IOException {
    assertThat(graph(cities("Cities\nname,pop\nOslo,700\nBergen,280\n"))).isEqualTo(TWO_CITIES);
  }

  @Test
  void skippingEveryRowIsAFailure() throws IOException {
    Path bad = folder.resolve("bad.txt");
    assertThat(refusal(cities("id,n:int\n1,x\n2,y\n").skipBadRows(bad)))
        .contains("cities.csv:2", "Every row of this input is bad")
        .doesNotContain("--skip-bad-rows");
    Import edges = cities("id\n1\n").edges("ROAD", null, null, file("r.csv", "a,b\n7,8\n8,9\n"));
    assertThat(refusal(edges.skipBadRows(bad))).contains("r.csv:2", "Every row");
    assertThat(graph(cities("id\n").skipBadRows(bad))).isEmpty();
  }
}
