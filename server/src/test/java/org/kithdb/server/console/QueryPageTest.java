package org.kithdb.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class QueryPageTest extends ConsoleFixture {
  static final String ENDLESS =
      "UNWIND range(1, 1000000) AS i UNWIND range(1, 1000000) AS j WITH i, j WHERE (i + j) % 7 = 8 RETURN count(*)";

  @Test
  void markupStaysTextAndNumbersStayExact() throws IOException {
    open(FRIENDS);
    browser.click("Parameters");
    browser
        .find("[name=parameters]")
        .sendKeys("{\"n\": 9007199254740993, \"half\": 1.0, \"text\": \"%s\"}".formatted(MARKUP));
    run("RETURN $n + 2 AS n, $half / 2 AS half, 1.0 AS one, [$text] AS `<b>`");

    assertThat(browser.texts("td"))
        .containsExactly("9007199254740995", "0.5", "1.0", "['" + MARKUP + "']");
    assertThat(browser.texts("th")).containsExactly("n", "half", "one", "<b>");
    assertThat(browser.texts(".tok-keyword")).contains("RETURN", "AS");
    browser.screenshot("table");
  }

  @Test
  void rowsComeInPagesAndAPathInCyphersNotation() {
    open(FRIENDS);
    run("MATCH p = (:City)<--() UNWIND range(1, 124) AS i RETURN p");
    browser.click("Table");
    assertThat(browser.texts("td"))
        .hasSize(100)
        .first()
        .asString()
        .startsWith("(:City {name: 'Paris'})<-[:LIVES_IN]-(:Person {");

    browser.click("Next");
    assertThat(browser.texts("td")).hasSize(24);
  }

  @Test
  void completionKnowsLabelsTypesPropertiesAndProcedures() throws IOException {
    open(FRIENDS, "CREATE (:`Odd one`)");

    assertThat(completions("MATCH (p", ":")).containsExactly("City", "Odd one", "Person");
    browser.screenshot("completion");
    browser.press("Od");
    browser.awaitTrue(
        "document.querySelectorAll('.cm-completionLabel').length === 1 && !document.querySelector('.cm-tooltip-autocomplete-disabled')");
    browser.press(Keys.TAB);
    assertThat(statement()).isEqualTo("MATCH (p:`Odd one`");
    assertThat(completions("MATCH ()-[", ":")).containsExactly("KNOWS", "LIVES_IN", "MANAGES");
    assertThat(completions("MATCH (p:Person) RETURN p", ".")).containsExactly("age", "name");
    assertThat(completions("CALL pager", "a")).contains("pagerank");
  }

  private static List<String> completions(String text, String next) {
    write(text);
    browser.press(next);
    return browser.texts(
        ".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) .cm-completionLabel");
  }

  @Test
  void aMistakeFarAboveTheCaretIsMarkedAndBroughtIntoSight() throws IOException {
    open(FRIENDS);
    run(
        "MATCH (city)\nWITH '😀' AS a, ctiy.name AS name\n"
            + "WITH name\n".repeat(30)
            + "RETURN name");

    assertThat(failure()).contains("Line 2, column 16");
    assertThat(browser.texts(".cm-lintRange-error")).containsExactly("ctiy");
    browser.awaitTrue(
        "(({x, y}) => document.elementFromPoint(x + 4, y + 4).textContent)(arguments[0].getBoundingClientRect()) === 'ctiy'",
        browser.find(".cm-lintRange-error"));
    assertThat(browser.texts(".cm-lineNumbers .cm-gutterElement")).containsSequence("1", "2", "3");
    browser.screenshot("mistake");
  }

  @Test
  void theStatementOutlastsAReloadAndGoingBack() {
    open(FRIENDS);
    write("RETURN 'never run'");

    browser.navigate().refresh();
    assertThat(statement()).isEqualTo("RETURN 'never run'");
    browser.click("Schema");
    browser.awaitText("Find nodes");
    browser.navigate().back();
    assertThat(statement()).isEqualTo("RETURN 'never run'");
    browser.open(server.url() + "/health");
    browser.navigate().back();
    assertThat(statement()).isEqualTo("RETURN 'never run'");
  }

  @Test
  void historyAndSavedStatementsComeBackAndDisplaceNoDraft() {
    open(FRIENDS);
    run("RETURN 1");
    browser.awaitText("1 row");
    write("RETURN 2");
    browser.find("#query-page [name=name]").sendKeys("Two", Keys.ENTER);
    write("RETURN 3");
    browser.navigate().refresh();

    browser.click("Two");
    assertThat(statement()).isEqualTo("RETURN 2");
    assertThat(browser.texts("#history button")).containsExactly("RETURN 3", "RETURN 1");
    browser.click("RETURN 1");
    assertThat(statement()).isEqualTo("RETURN 1");
    browser.click("Delete Two");
    assertThat(browser.textsNow("#saved button")).isEmpty();
  }

  @Test
  void stopEndsTheStatementOnTheServer() {
    open(FRIENDS);
    run("CREATE (:Never) WITH 1 AS one " + ENDLESS);

    browser.click("Stop");
    assertThat(failure()).startsWith("You stopped it.");

    // This needs the turn to write, which the other would keep for a minute.
    run("CREATE (:Next)");
    assertThat(browser.texts(".note")).singleElement().asString().contains("nodes created: 1");
    assertThat(count("(:Never)")).isZero();
  }

  @Test
  void downloadsKeepNumbersExactAndTextAsText() throws IOException {
    open(FRIENDS);
    run(
        "RETURN '=1+1' AS `@a`, -7 AS b, 9007199254740993 AS c, ' +x;-y, \"é\"' AS d, null AS e, 1.0 AS f");

    assertThat(new String(browser.download("CSV", folder.resolve("result.csv")), UTF_8))
        .isEqualTo("\ufeff'@a,b,c,d,e,f\n'=1+1,-7,9007199254740993,\"' +x;'-y, \"\"é\"\"\",,1.0\n");
    assertThat(new String(browser.download("JSON", folder.resolve("result.json")), UTF_8))
        .startsWith("[{\"@a\":\"=1+1\",\"b\":-7,\"c\":9007199254740993,")
        .endsWith("\"e\":null,\"f\":1.0}]\n");
  }

  @Test
  void aPlanIsATreeWithRowsAndTimes() throws IOException {
    open(FRIENDS);
    run(
        "PROFILE MATCH (c:City) OPTIONAL MATCH (c)--(p:Person)--(:Shpo) RETURN c.name, p.name ORDER BY c.name");

    assertThat(browser.texts(".plan > ol > li > .operator").getLast())
        .containsPattern("1 row · .* ms");
    assertThat(browser.texts(".plan li li .operator")).isNotEmpty();
    assertThat(browser.find(".note").getText()).contains("Shpo");
    browser.screenshot("plan");
  }

  @Test
  void aResultThatBreaksOffIsAnErrorAndShowsNoRows() {
    open(FRIENDS);
    run("UNWIND range(1, 100000) AS i RETURN i, 1 / (100000 - i) AS late");

    assertThat(failure()).containsAnyOf("zero", "did not answer");
    assertThat(browser.textsNow("td")).isEmpty();
  }

  @Test
  void aWriteWhoseAnswerIsLostRunsOnceWhoeverSendsItAgain() throws IOException {
    String created = "\"nodesCreated\":";
    try (var proxy = new CuttingProxy(server.address())) {
      browser.open(proxy.url());
      browser.awaitText("0 nodes");
      // As on a page that came over plain HTTP from another machine.
      browser.script("delete Crypto.prototype.randomUUID");

      proxy.cutAt(created, 1); // The browser sends it again by itself.
      run("MATCH (i:Item) WITH count(i) AS n CREATE (:Item {id: n}) RETURN 'item ' + n");
      browser.awaitText("item 0");

      proxy.cutAt(created, Integer.MAX_VALUE); // The browser gives up, and the person tries again.
      browser.press(RUN);
      browser.awaitText("may have been committed");
      proxy.cutAt(created, 0);
      browser.press(RUN);
      browser.awaitText("item 1");

      assertThat(count("(:Item)")).isEqualTo(2);
    }
  }

  @Test
  void aWriteWhoseAnswerIsLostRunsOnceAcrossAReload() throws IOException {
    try (var proxy = new CuttingProxy(server.address())) {
      browser.open(proxy.url());
      proxy.cutAt("nodesCreated", Integer.MAX_VALUE);
      run("MATCH (i:Item) WITH count(i) AS n CREATE (:Item) RETURN 'item ' + n");
      browser.awaitText("may have been committed");

      proxy.cutAt("", 0);
      browser.navigate().refresh();
      browser.click("Run");
      assertThat(browser.texts("td")).containsExactly("item 0");

      browser.click("Run");
      browser.awaitText("item 1");
    }
  }
}
