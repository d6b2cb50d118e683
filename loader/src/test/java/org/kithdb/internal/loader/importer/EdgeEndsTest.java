package org.kithdb.internal.loader.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.loader.Import;

class EdgeEndsTest extends Imports {
  private static final String NUMBERED = "id\n1\n2\n3\n4\n";
  private static final String NAMED = "name\nOslo\nBergen\nLyon\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,source,target\n1,3,4",
        "id,from,to\n1,3,4",
        "~id,~from,~to\n1,3,4",
        "Id,Target,Source\n1,4,3",
        "road_id,fromCity,toCity\n1,3,4",
        "id,type,src,dst\n1,2,3,4",
        "weight,start_id,end_id\n1,3,4",
        "source,km,target\n3,1,4",
        "km,lanes,target,source\n1,2,4,3",
        "city_to,city_from\n4,3",
        "a,b,from,to\n3,4,1990,1995",
        "from,to,source,target\n3,4,web,app",
        "id,twin,since\n3,4,1990"
      })
  void theEndsAreTheColumnsThatTheHeaderMeans(String text) throws IOException {
    assertThat(ends(roads(NUMBERED, text))).containsExactly("2>3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,a,b\n1,3,4",
        "x,y,a_from,a_to\n1,2,3,4",
        "x,from,to\n1,3,4",
        "from,to,src,dst\n1,2,3,4"
      })
  void twoPairsOfColumnsThatFitAreRefused(String text) throws IOException {
    assertThat(refusal(roads(NUMBERED, text))).contains("which columns are the ends", "--ends");
  }

  @Test
  void jsonLinesHaveEndsToo() throws IOException {
    Path named = file("a.jsonl", "{\"~id\":1,\"~from\":3,\"~to\":4}");
    assertThat(ends(cities(NUMBERED).edges("ROAD", null, null, named))).containsExactly("2>3");
    Import open =
        cities(NUMBERED).edges("ROAD", null, null, file("b.jsonl", "{\"id\":1,\"a\":3,\"b\":4}"));
    assertThat(refusal(open)).contains("--ends \"ROAD=a,b\"");
    assertThat(ends(open.ends("ROAD", "a", "b"))).containsExactly("2>3");
  }

  @Test
  void theReportNamesTheKeyAndTheEnds() throws IOException {
    assertThat(remarks(roads(NUMBERED, "id,source,target\n1,3,4")))
        .contains(
            "cities.csv: the key of City is column \"id\"",
            "roads.csv: ROAD goes from column \"source\" to column \"target\"");
  }

  @Test
  void aFileWithNoHeaderKeepsItsFirstEdge() throws IOException {
    Import job = roads(NAMED, "Oslo,Bergen\nBergen,Oslo\nOslo,Bergen\n");
    assertThat(ends(job)).containsExactly("0>1", "1>0", "0>1");
    assertThat(remarks(job)).contains("ROAD goes from column 1 to column 2");
    assertThat(ends(roads(NAMED, "Oslo,Oslo\nBergen,Lyon\n"))).containsExactly("0>0", "1>2");
    assertThat(ends(roads(NUMBERED, "# A graph\n1\t2\n2\t3\n"))).containsExactly("0>1", "1>2");
  }

  @Test
  void soDoesEachOfItsParts() throws IOException {
    Path[] parts = {
      file("a.csv", "Oslo,Bergen\n"), file("b.csv", "Oslo,Lyon\n"), file("c.csv", "Lyon,Lyon\n")
    };
    assertThat(ends(cities(NAMED).edges("ROAD", null, null, parts)))
        .containsExactly("0>1", "0>2", "2>2");
  }

  @Test
  void theNodesOfAnExistingDatabaseCountToo() throws IOException {
    try (Database db = Database.inMemory()) {
      cities(NAMED).into(db);
      new Import().edges("ROAD", null, null, file("r.csv", "Oslo,Bergen\nBergen,Lyon\n")).into(db);
      assertThat(dump(db)).contains("City-ROAD-City 0>1{}", "City-ROAD-City 1>2{}");
    }
  }

  @Test
  void aFirstLineThatMayBeARowIsRefused() throws IOException {
    for (String text :
        List.of(
            "Oslo,Paris\nOslo,Lyon", "Oslo,Bergen,E16\nOslo,Lyon,E6", "Oslo,Lyon,5\nLyon,Oslo,7")) {
      assertThat(refusal(roads(NAMED, text)))
          .contains("roads.csv:1", "expected a header", "--ends");
    }
    assertThat(ends(roads(NAMED, "Oslo,Lyon\nLyon,Bergen").ends("ROAD", "Oslo", "Lyon")))
        .containsExactly("2>1");
    assertThat(refusal(roads("id\n0\n1\n", "0,1\n1,0"))).contains("--skip-lines 0");
    assertThat(ends(roads("id\n0\n1\n", "0,1\n1,0").skipLines(0))).containsExactly("0>1", "1>0");
  }

  private Import roads(String nodes, String edges) throws IOException {
    return cities(nodes).edges("ROAD", "City", "City", file("roads.csv", edges));
  }

  private List<String> ends(Import job) throws IOException {
    return graph(job).stream()
        .filter(line -> line.contains("ROAD"))
        .map(line -> line.substring(line.indexOf(' ') + 1, line.indexOf('{')))
        .toList();
  }
}
