package org.kithdb.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** A browser, and a new server for each test. Screenshots go to {@code target/screenshots}. */
abstract class ConsoleFixture {
  static final String MARKUP = "<img src=x onerror=alert(1)>";
  static final String RUN = Keys.chord(Keys.CONTROL, Keys.ENTER);
  static final String FRIENDS =
      "CREATE (a:Person {name:'Alice', age: 31})-[:KNOWS {since: 2020}]->(b:Person {name:'Bob'}),"
          + " (b)-[:KNOWS]->(a), (a)-[:MANAGES]->(b), (a)-[:LIVES_IN]->(:City {name:'Paris'})";

  /** Cytoscape leaves itself on its container. */
  private static final String CY = "const cy = arguments[0]._cyreg.cy; ";

  @AutoClose static Browser browser;

  @TempDir Path folder;
  Database database;
  Server server;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  @BeforeEach
  void startServer() {
    database = Database.inMemory();
    server = Server.start(database, options().port(0));
  }

  ServerOptions options() {
    return new ServerOptions();
  }

  @AfterEach
  void scriptsRanCleanly() {
    List<String> problems = browser.problems();
    browser.reset();
    server.close();
    database.close();
    assertThat(problems).isEmpty();
  }

  /** Makes a graph, and opens the console on it. */
  void open(String... statements) {
    for (String statement : statements) {
      database.update(tx -> tx.query(statement));
    }
    browser.open(server.url());
    browser.awaitText(" edge");
  }

  long count(String pattern) {
    return (Long)
        database.read(
            tx -> tx.query("MATCH " + pattern + " RETURN count(*) AS n").column("n").getFirst());
  }

  /** Replaces the editor's text at one stroke, as a paste does. */
  static void write(String statement) {
    browser.find(".cm-content").sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE);
    browser.script(
        """
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', arguments[0]);
        document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}));
        """,
        statement);
  }

  static void run(String statement) {
    write(statement);
    browser.press(RUN);
  }

  static String statement() {
    return String.join("\n", browser.texts(".cm-line"));
  }

  static String failure() {
    return browser.find(".notice p").getText();
  }

  /** What the drawing holds once it rests: captions, and {@code source-TYPE-target}. */
  static List<String> drawn() {
    return browser.strings(
        CY
            + """
        return cy.elements().map(e =>
          (e.isNode() ? [e] : [e.source(), e, e.target()]).map(p => p.data('caption')).join('-'))
        """,
        drawing());
  }

  static Object ofDrawing(String expression) {
    return browser.script(CY + "return " + expression, drawing());
  }

  /** Clicks, with the mouse, where the drawing shows a node or an edge. */
  static void clickDrawn(String caption) {
    WebElement drawing = drawing();
    var offset =
        (List<?>)
            browser.script(
                CY
                    + """
                const it = cy.elements().filter(e => e.data('caption') === arguments[1])[0];
                const {x, y} = it.isNode() ? it.renderedPosition() : it.renderedMidpoint();
                return [x - cy.width() / 2, y - cy.height() / 2];
                """,
                drawing,
                caption);
    browser.clickAt(
        drawing, ((Number) offset.get(0)).intValue(), ((Number) offset.get(1)).intValue());
  }

  static WebElement drawing() {
    return browser.find(".drawing[aria-busy=false]");
  }
}
