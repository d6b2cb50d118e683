package org.kithdb.internal.loader.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.loader.Import;

/** Files in the shapes in which data sets are published, and data frames are saved. */
class PublishedFilesTest extends Imports {
  private Import links(String text) throws IOException {
    return new Import().edges("LINK", "Page", "Page", file("links.txt", text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0 1\n1 7\n",
        "# Directed graph: a, b\n# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n0\t1\n1\t7\n",
        "# A graph\r\n0\t1\r\n1\t7\r\n",
        "% sym unweighted\n  0   1\n# more\n\n1\t7 \n",
        "source,target\n0,1.0\n1,7.0\n",
        ",a,b\n0,0,1\n1,1,7\n"
      })
  void anEdgeListAloneMakesItsNodes(String text) throws IOException {
    assertThat(graph(links(text)))
        .containsExactly(
            "Page{id=0}",
            "Page{id=1}",
            "Page{id=7}",
            "Page-LINK-Page 0>1{}",
            "Page-LINK-Page 1>2{}");
  }

  @Test
  void impliedNodesKeepTheirTextAndTakeANameForTheirKey() throws IOException {
    assertThat(graph(links("from,to\n007,7\n7,NA\n").key("Page", "url")))
        .containsExactly(
            "Page{url='007'}",
            "Page{url='7'}",
            "Page{url='NA'}",
            "Page-LINK-Page 0>1{}",
            "Page-LINK-Page 1>2{}");
  }

  @Test
  void whatOnlyNodesCouldSettleIsRefused() throws IOException {
    assertThat(refusal(links("ann bob\ncy dee\n")))
        .contains("links.txt:1", "header or an edge", "--columns");
    assertThat(graph(links("ann bob\ncy dee\n").columns("LINK", "from", "to"))).hasSize(6);
    assertThat(refusal(links("id,a,b\n1,2,3\n"))).contains("which columns are the ends");
  }

  @Test
  void aMisspeltLabelMakesNoNodes() throws IOException {
    Import job = cities("id\n1\n").edges("ROAD", "City", "Cty", file("r.csv", "from,to\n1,1\n"));
    assertThat(refusal(job)).contains("\"Cty\"", "or use City");
  }

  @Test
  void columnsAreNamedRenamedAndLeftOut() throws IOException {
    assertThat(
            graph(
                cities("1,\"Oslo\",x,\\N\n2,-,y,?\n")
                    .columns("City", "id", "name", "", "size")
                    .nullText("-")
                    .nullText("?")))
        .containsExactly("City{id=1, name='Oslo'}", "City{id=2}");
    assertThat(
            graph(
                cities("x,Nr,n:double\na,1,2\n")
                    .ignore("City.x")
                    .rename("Nr", "id")
                    .rename("City.n", "size")))
        .containsExactly("City{id=1, size=2.0}");
    assertThat(graph(links("# when\n4 5 1700\n").columns("LINK", "from", "to", "time")))
        .endsWith("Page-LINK-Page 0>1{time=1700}");
  }

  @Test
  void aChoiceOfColumnsThatFitsNothingIsRefused() throws IOException {
    assertThat(refusal(cities("1,a\n").columns("City", "id")))
        .contains("cities.csv:1", "names 1 columns", "has 2");
    assertThat(refusal(cities("id\n1\n").columns("Cty", "id"))).contains("--columns names Cty");
    assertThat(refusal(cities("id\n1\n").ignore("City.x"))).contains("--ignore names City.x");
    assertThat(refusal(cities("id\n1\n").rename("x", "y"))).contains("--rename names x");
  }

  @Test
  void aDataFramesIndexIsLeftOutUnlessItIsNamed() throws IOException {
    String text = ",name\n0,Oslo\n4,Bern\n";
    assertThat(graph(cities(text))).containsExactly("City{name='Oslo'}", "City{name='Bern'}");
    assertThat(remarks(cities(text))).contains("left out the row numbers");
    assertThat(graph(cities(text).rename("1", "id")))
        .containsExactly("City{id=0, name='Oslo'}", "City{id=4, name='Bern'}");
    assertThat(refusal(cities(",age\n101,3\n205,4\n"))).contains("ids or row numbers");
    assertThat(graph(cities(",age\n101,3\n").ignore("1"))).containsExactly("City{age=3}");
    assertThat(refusal(cities(",name\nno,Oslo\n"))).contains("cities.csv:2", "--rename 1=NAME");
  }

  @Test
  void aForeignKeyMakesBareEdgesAndANullOneNone() throws IOException {
    Import job =
        cities("id,near,land\n1,NULL,NO\n2,1,\n3,,NA\n")
            .link("NEAR", "City", "near", "City")
            .link("IN", "City", "land", "Land")
            .ignore("land");
    assertThat(graph(job))
        .containsExactly(
            "City{id=1}",
            "City{id=2, near=1}",
            "City{id=3}",
            "Land{id='NO'}",
            "Land{id='NA'}",
            "City-NEAR-City 1>0{}",
            "City-IN-Land 0>0{}",
            "City-IN-Land 2>1{}");
    assertThat(refusal(cities("id,near\n1,9\n").link("NEAR", "City", "near", "City")))
        .contains("cities.csv:2", "no City has id 9");
  }

  @Test
  void aSkippedRowLendsItsForeignKeyToNoOtherNode() throws IOException {
    Import job =
        cities("id,near\n1,\n2,1\n1,2\n")
            .link("NEAR", "City", "near", "City")
            .skipBadRows(folder.resolve("bad.txt"));
    assertThat(graph(job))
        .containsExactly("City{id=1}", "City{id=2, near=1}", "City-NEAR-City 1>0{}");
  }

  @Test
  void gremlinHeadersWorkAsTheyAre() throws IOException {
    Import job =
        new Import()
            .nodes(
                null,
                file(
                    "n.csv",
                    "~id,~label,open:Bool,code:String(single)\n1,airport,true,OSL\n2,country,,NO\n"))
            .edges(
                null,
                null,
                null,
                file("e.csv", "~id,~from,~to,~label,dist:int\n9,2,1,contains,5\n"));
    assertThat(graph(job))
        .containsExactly(
            "airport{code='OSL', id=1, open=true}",
            "country{code='NO', id=2}",
            "country-contains-airport 0>0{dist=5, id=9}");
  }

  @Test
  void aBackslashEscapesGremlinsSeparators() throws IOException {
    Path nodes = file("n.csv", "~id,~label,dc\\:date:String,tags:String[]\n1,A,x,a;b\\;c\n");
    assertThat(graph(new Import().nodes(null, nodes)))
        .containsExactly("A{dc:date='x', id=1, tags=[a, b;c]}");
  }
}
