package org.kithdb.server.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.openqa.selenium.Keys;

class GraphViewTest extends ConsoleFixture {
  private static final String ALICE = "MATCH (a {name: 'Alice'}) RETURN a";

  @Test
  void aClickShowsANodesPropertiesAndAddsItsNeighboursWithEveryEdge() throws IOException {
    open(FRIENDS, "MATCH (a {name: 'Alice'}) CREATE (a)-[:ADMIRES]->(a)");
    run(ALICE);
    assertThat(drawn()).containsExactly("Alice", "Alice-ADMIRES-Alice");

    clickDrawn("Alice");
    browser.awaitText("3 nodes, 5 edges.");

    assertThat(browser.texts(".inspector :is(dt, dd)"))
        .containsSequence("age", "31")
        .containsSequence("name", "Alice");
    assertThat(drawn())
        .containsExactlyInAnyOrder(
            "Alice",
            "Bob",
            "Paris",
            "Alice-ADMIRES-Alice",
            "Alice-KNOWS-Bob",
            "Bob-KNOWS-Alice",
            "Alice-MANAGES-Bob",
            "Alice-LIVES_IN-Paris");
    browser.screenshot("graph");

    clickDrawn("LIVES_IN");
    browser.awaitText("Alice → Paris");
  }

  @Test
  void theEditorsOwnExampleGivesJoinedNodes() {
    open(FRIENDS);
    browser.click("Run");

    assertThat(drawn()).hasSize(7).contains("Bob-KNOWS-Alice");
    assertThat(statement()).isEqualTo("MATCH (n) RETURN n LIMIT 25");
  }

  @Test
  void anEdgeBringsItsEndsAndNoOtherEdgeUntilTheyAreJoined() {
    open(FRIENDS);
    run("MATCH ()-[r:MANAGES]->() RETURN {found: [r]}");
    assertThat(drawn()).containsExactlyInAnyOrder("Alice", "Bob", "Alice-MANAGES-Bob");

    browser.click("Join the drawn nodes");
    browser.awaitText("2 nodes, 3 edges.");
  }

  @Test
  void aHubGivesNeighboursThatAreNotDrawnYet() {
    open(
        "CREATE (h:Hub {name: 'hub'}) WITH h UNWIND range(1, 400) AS i CREATE (h)-[:TO]->(:Leaf {id: i})");
    run("MATCH p = (:Hub)-->() RETURN p LIMIT 99");
    browser.awaitText("100 nodes, 99 edges.");

    clickDrawn("hub");

    browser.awaitText("200 nodes, 199 edges.");
    browser.awaitText("It has more neighbours.");
  }

  @Test
  void oneTypeCanBeExpandedAndWhatIsHiddenStaysHidden() {
    open(FRIENDS);
    run(ALICE);
    browser.find(".graph .check input").click();
    clickDrawn("Alice");

    browser.click("→ LIVES_IN (1)");
    browser.awaitText("2 nodes, 1 edge.");
    browser.click("Hide City");
    browser.awaitText("1 node, 0 edges.");
    browser.click("All");
    browser.awaitText("2 nodes, 3 edges.");
    assertThat(drawn()).doesNotContain("Paris");

    browser.click("Show 1 hidden");
    browser.awaitText("3 nodes, 4 edges.");
  }

  @Test
  void anUndirectedTypeHasNoArrowsAndExpandsBothWays() throws IOException {
    database.declare(
        Nodes.of("Town").key("name", Type.STRING), Edges.of("Town", "ROAD", "Town").undirected());
    open(
        "CREATE (:Town {name: 'Ayr'})-[:ROAD]->(b:Town {name: 'Bude'})-[:ROAD]->(:Town {name: 'Cobh'}), (b)-[:ROAD]->(b)");
    run("MATCH (n {name: 'Bude'}) RETURN n");
    drawing().sendKeys(Keys.ARROW_RIGHT);
    assertThat(browser.texts(".expansions button")).containsExactly("All", "– ROAD (3)");

    browser.click("– ROAD (3)");
    browser.awaitText("3 nodes, 3 edges.");

    assertThat(ofDrawing("cy.edges().every(e => e.style('target-arrow-shape') === 'none')"))
        .isEqualTo(true);
    drawing().sendKeys(Keys.ARROW_DOWN);
    assertThat(browser.find(".graph aside").getText()).contains("Bude – Bude").doesNotContain("→");
    browser.screenshot("undirected");
  }

  @Test
  void aCaptionIsANameBeforeAKeyAndTheChoiceOfAnotherIsKept() {
    database.declare(Nodes.of("Shop").key("id", Type.LONG).property("name", Type.STRING));
    database.update(tx -> tx.createNode("Shop", Map.of("id", 2L, "name", MARKUP)));
    open();
    browser.click("Run");
    assertThat(drawn()).containsExactly(MARKUP);

    browser.choose(".legend select", "id");
    assertThat(drawn()).containsExactly("2");
    browser.navigate().refresh();
    browser.click("Run");

    assertThat(drawn()).containsExactly("2");
  }

  @Test
  void aLargeResultIsDrawnToTheLimitAndSaysWhatItLeavesOut() throws IOException {
    open(
        "UNWIND range(0, 2499) AS i CREATE (:Stop {id: i})",
        "MATCH (a:Stop), (b:Stop) WHERE a.id > 0 AND b.id = a.id / 5 CREATE (a)-[:TO]->(b)");
    run("MATCH (n) RETURN n ORDER BY n.id");

    browser.awaitText("2,000 nodes, 1,999 edges.");
    browser.awaitText("Only 2,000 of the result's 2,500 nodes are drawn.");
    assertThat(
            ofDrawing(
                "new Set(cy.nodes().map(n => Math.round(n.position().x) + ' ' + Math.round(n.position().y))).size"))
        .isEqualTo(2000L);
    browser.screenshot("large");
  }

  @Test
  void theKeyboardSelectsExpandsHidesAndZooms() {
    open(FRIENDS);
    run(ALICE);
    drawing().sendKeys(Keys.ARROW_RIGHT, Keys.ENTER);
    browser.awaitText("3 nodes, 4 edges.");

    browser.press(Keys.ARROW_DOWN);
    assertThat(browser.find(".inspector").getText()).containsPattern("(Alice → |→ Alice)");
    browser.press(Keys.DELETE);
    browser.awaitText("3 nodes, 3 edges.");

    double fitted = zoom();
    browser.press("-");
    assertThat(zoom()).isLessThan(fitted);
    browser.click("Zoom in");
    browser.click("Zoom in");
    assertThat(zoom()).isGreaterThan(fitted);
    browser.click("Fit");
    assertThat(zoom()).isCloseTo(fitted, withinPercentage(15));
  }

  @Test
  void theDarkThemeReachesTheDrawingAndItsPicture() throws IOException {
    open(FRIENDS);
    browser.click("Run");
    Object lightInk = ofDrawing("cy.nodes().style('color')");

    browser.choose("[name=theme]", "dark");

    assertThat(ofDrawing("cy.nodes().style('color')")).isNotEqualTo(lightInk);
    clickDrawn("Bob");
    browser.awaitText("→ KNOWS (1)");
    browser.screenshot("dark");
    var picture =
        ImageIO.read(
            new ByteArrayInputStream(browser.download("PNG", folder.resolve("graph.png"))));
    assertThat(picture.getWidth()).isGreaterThan(100);
    assertThat(picture.getRGB(0, 0) & 0xFF).isLessThan(64);
  }

  @Test
  void noPageIsWiderThanAPhone() throws IOException {
    open(FRIENDS);
    browser.resize(375, 740);
    browser.click("Run");
    assertThat(drawing().getSize().getWidth()).isGreaterThan(300);

    for (String page : List.of("Query", "Schema", "Procedures", "Import", "Activity")) {
      browser.click(page);
      browser.find(
          ".page[aria-label=%s] :is(.drawing[aria-busy=false], [name=procedure], [name=file], th)"
              .formatted(page));
      browser.screenshot("phone-" + page);
      assertThat((Long) browser.script("return document.documentElement.scrollWidth"))
          .as(page)
          .isLessThanOrEqualTo(375);
    }
  }

  private static double zoom() {
    return ((Number) ofDrawing("cy.zoom()")).doubleValue();
  }
}
