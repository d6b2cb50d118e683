package org.kithdb.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kithdb.WriteTx;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** Uses the console in a browser, and leaves screenshots in {@code target/screenshots}. */
class ConsoleTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String BEYOND_DOUBLES = Long.toString((1L << 53) + 1);
  private static final String GRAPH = "#result .drawing";
  private static final String ANSWER = "#answer .drawing";

  @AutoClose private static Browser browser;
  @AutoClose private static Served served;

  @BeforeAll
  static void start() {
    browser = new Browser();
    served = new Served(new ServerOptions());
    served.database.declare(
        Nodes.of("City").key("name", Type.STRING),
        Nodes.of("Shop").key("number", Type.LONG).property("sign", Type.STRING),
        Edges.of("City", "ROAD", "City").property("km", Type.DOUBLE),
        Edges.of("Shop", "IN", "City").single(),
        Edges.of("Shop", "SELLS", "Item"));
    served.database.update(ConsoleTest::addCitiesAndShops);
  }

  @BeforeEach
  void open() {
    browser.open(served.server.url());
    browser.find("summary");
  }

  @AfterEach
  void scriptsRanCleanly() {
    assertThat(browser.problems()).isEmpty();
  }

  @Test
  void theSchemaIsAPictureWhoseTablesOpenOnClick() throws IOException {
    assertThat(browser.drawn("#schema-picture"))
        .containsExactlyInAnyOrder(
            "Item", "City", "Shop", "City-ROAD-City", "Shop-IN-City", "Shop-SELLS-Item");
    browser.clickNode("#schema-picture", "Shop");
    assertThat(browser.texts("details[open] dt")).contains("sign");
    browser.screenshot("schema");
  }

  @Test
  void markupStaysTextAndLongsStayExact() {
    run("add", Map.of("id", BEYOND_DOUBLES, "text", MARKUP));
    assertThat(browser.texts("td")).containsExactly(BEYOND_DOUBLES, MARKUP);
  }

  @Test
  void anErrorIsShownAsTextUntilTheNextCall() throws IOException {
    run("neighbours", Map.of("label", "Shop", "key", "1", "edge", MARKUP));
    assertThat(browser.find("#error:not([hidden])").getText()).contains(MARKUP);
    browser.screenshot("error");
    run("count", Map.of());
    assertThat(browser.texts("th")).containsExactly("count");
    assertThat(browser.find("#error").isDisplayed()).isFalse();
  }

  @Test
  void rowsComeInPages() throws IOException {
    run("pagerank", Map.of("label", "City,Shop"));
    assertThat(browser.texts("tbody tr")).hasSize(100);
    browser.screenshot("table");
    browser.find("[name=next]").click();
    assertThat(browser.texts("tbody tr")).hasSize(24);
  }

  @Test
  void aClickOnANodeAddsItsNeighbours() throws IOException {
    run("shortest_path", Map.of("label", "City", "from", "Oslo", "to", "Voss"));
    browser.find("[name=Graph]").click();
    assertThat(browser.drawn(GRAPH)).containsExactlyInAnyOrder("Oslo", "Voss", "Oslo-ROAD-Voss");

    browser.clickNode(GRAPH, "Voss");
    browser.awaitText("Voss: 3 neighbours.");
    assertThat(browser.drawn(GRAPH))
        .containsExactlyInAnyOrder(
            "Oslo",
            "Voss",
            "Bergen",
            MARKUP,
            "Oslo-ROAD-Voss",
            "Voss-ROAD-Bergen",
            MARKUP + "-ROAD-Voss");

    browser.clickNode(GRAPH, "Bergen");
    browser.awaitText("Bergen: 25 neighbours so far.");
    browser.screenshot("graph");
    browser.clickNode(GRAPH, "Bergen");
    browser.awaitText("Bergen: 50 neighbours so far.");
  }

  @Test
  void neighboursAreDrawnAroundTheirStart() {
    run("neighbours", Map.of("label", "Shop", "key", "7"));
    browser.find("[name=Graph]").click();
    assertThat(browser.drawn(GRAPH))
        .containsExactlyInAnyOrder("start", "Bergen", "start-IN-Bergen");
  }

  @Test
  void aQuerysMarkupStaysTextAndItsNumbersStayExact() {
    query(
        "RETURN $n + 2 AS n, $half / 2 AS half, 1.0 AS one, [$text] AS `<b>`",
        "{\"n\": %s, \"half\": 1.0, \"text\": \"%s\"}".formatted(BEYOND_DOUBLES, MARKUP));
    assertThat(browser.texts("td"))
        .containsExactly("9007199254740995", "0.5", "1.0", "['" + MARKUP + "']");
    assertThat(browser.texts("th")).containsExactly("n", "half", "one", "<b>");
  }

  @Test
  void aQuerysPathIsWrittenAndDrawnAndGrowsOnClick() throws IOException {
    query("MATCH p = (:City {name: 'Voss'})<--(:City {name: 'Oslo'}) RETURN p", "");
    assertThat(browser.texts("td"))
        .containsExactly("(:City {name: 'Voss'})<-[:ROAD]-(:City {name: 'Oslo'})");
    browser.find("[name=Graph]").click();
    assertThat(browser.drawn(ANSWER)).containsExactlyInAnyOrder("Oslo", "Voss", "Oslo-ROAD-Voss");

    browser.clickNode(ANSWER, "Voss");
    browser.awaitText("Voss: 3 neighbours.");
    assertThat(browser.drawn(ANSWER)).containsOnlyOnce("Oslo-ROAD-Voss", "Voss-ROAD-Bergen");
    browser.screenshot("cypher");
  }

  @Test
  void anEdgeIsDrawnEvenWithoutItsEnds() {
    query("MATCH (:City {name: 'Oslo'})-[road]->() RETURN {found: [road]}", "");
    browser.find("[name=Graph]").click();
    assertThat(browser.drawn(ANSWER)).containsExactlyInAnyOrder("", "", "-ROAD-");
  }

  @Test
  void theCaretGoesToAMistake() throws IOException {
    WebElement box = query("MATCH (city)\nRETURN ctiy.name", "");
    assertThat(browser.find("#error:not([hidden])").getText()).contains("Line 2, column 8");
    assertThat(box.getDomProperty("selectionStart")).isEqualTo("20");
    browser.screenshot("mistake");
  }

  @Test
  void aPlanIsATableAndAWarningIsShown() throws IOException {
    query("PROFILE MATCH (c:City) OPTIONAL MATCH (c)--(:Shpo) RETURN c.name", "");
    assertThat(browser.texts("#answer .pane:not([hidden]) th"))
        .containsExactly("operator", "details", "estimatedRows", "rows", "timeMillis");
    assertThat(browser.find(".note").getText()).contains("Shpo");
    browser.screenshot("plan");
  }

  @Test
  void aResultThatBreaksOffIsAnErrorAndShowsNoRows() {
    query("UNWIND range(1, 100000) AS i RETURN i, 1 / (100000 - i) AS late", "");
    assertThat(browser.find("#error:not([hidden])").getText())
        .containsAnyOf("zero", "did not answer");
  }

  @Test
  void aWriteReportsItsChanges() {
    query("MATCH (s:Shop {number: 120}) SET s.sign = 'Last'", "");
    assertThat(browser.texts(".note")).containsExactly("properties set: 1");
  }

  @Test
  void aWriteWhoseAnswerIsLostRunsOnceWhoeverSendsItAgain() throws IOException {
    try (var own = new Served(new ServerOptions());
        var proxy = new CuttingProxy(own.server.address())) {
      browser.open(proxy.url());
      browser.find("summary");
      // As on a page that came over plain HTTP from another machine.
      browser.runScript("delete Crypto.prototype.randomUUID");
      NodeTable items = own.database.schema().table("Item");
      String create = "MATCH (i:Item) WITH count(i) AS n CREATE (:Item {id: n}) RETURN 'item ' + n";

      proxy.cuts.set(1); // The browser sends it again by itself.
      WebElement box = query(create, "");
      browser.awaitText("item 0");

      proxy.cuts.set(Integer.MAX_VALUE); // The browser gives up, and the person tries again.
      box.sendKeys(Keys.chord(Keys.CONTROL, Keys.ENTER));
      browser.awaitText("may have been committed");
      proxy.cuts.set(0);
      box.sendKeys(Keys.chord(Keys.CONTROL, Keys.ENTER));
      browser.awaitText("item 1");

      int count = own.database.read(tx -> tx.count(items));
      assertThat(count).isEqualTo(2);
    }
  }

  private static WebElement query(String text, String parameters) {
    browser.find("[name=Cypher]").click();
    browser.find("[name=parameters]").sendKeys(parameters);
    WebElement box = browser.find("[name=query]");
    box.sendKeys(text, Keys.chord(Keys.CONTROL, Keys.ENTER));
    return box;
  }

  private static void run(String procedure, Map<String, String> parameters) {
    browser.find("[name=Procedures]").click();
    browser.find("#procedure [value=%s]".formatted(procedure)).click();
    parameters.forEach((name, text) -> browser.find("#call [name=" + name + "]").sendKeys(text));
    browser.find("#call [type=submit]").click();
  }

  private static void addCitiesAndShops(WriteTx tx) {
    NodeTable cities = served.database.schema().table("City");
    NodeTable shops = served.database.schema().table("Shop");
    Relation road = served.database.schema().relation("City", "ROAD", "City");
    Relation in = served.database.schema().relation("Shop", "IN", "City");
    int voss = tx.addNode(cities, "Voss");
    int bergen = tx.addNode(cities, "Bergen");
    tx.addEdge(road, tx.addNode(cities, "Oslo"), voss);
    tx.addEdge(road, tx.addNode(cities, MARKUP), voss);
    tx.addEdge(road, voss, bergen);
    for (int number = 1; number <= 120; number++) {
      tx.addEdge(in, tx.addNode(shops, number), bergen);
    }
  }
}
