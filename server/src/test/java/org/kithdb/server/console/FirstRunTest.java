package org.kithdb.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class FirstRunTest extends ConsoleFixture {
  @Test
  void anEmptyDatabaseOffersASampleGraph() throws IOException {
    open();
    browser.awaitText("This database is empty");
    browser.screenshot("welcome");

    browser.click("Load a sample graph");

    browser.awaitText("14 nodes, 18 edges.");
    browser.awaitText("14 nodes · 18 edges");
    assertThat(browser.textsNow("#welcome")).isEmpty();
    run("MATCH (n)\nRETURN n LIMIT 25");
    browser.awaitText("14 rows");
    clickDrawn("Lyon");
    browser.awaitText("→ RAIL (3)");
    browser.screenshot("sample");
  }

  @Test
  void anUploadIsPreviewedWithItsTypesAndThenImported() throws IOException {
    open();
    browser.click("Import a CSV file");
    upload(
        "city.csv",
        "name,zip,founded\nLyon,69001,1900-01-31\n\"%s\",75001,1901-02-01\n".formatted(MARKUP));

    assertThat(browser.texts("#import-sample td")).contains("Lyon", MARKUP);
    assertThat(
            browser.strings(
                "return [...document.querySelectorAll('#import-types select')].map(it => it.value)"))
        .containsExactly("string", "long", "date");
    assertThat(count("()")).isZero();
    browser.screenshot("import");
    browser.find("[aria-label='Type of zip']").sendKeys(Keys.ARROW_UP);
    browser.awaitTrue("document.activeElement.ariaLabel === 'Type of zip'");
    browser.click("Import 2 nodes");
    browser.awaitText("Imported 2 nodes.");
    assertThat(count("(:City {name: 'Lyon', zip: '69001'})")).isOne();

    upload("RAIL.csv", "from,to,km\nLyon,Lyon,1\n");
    browser.choose("[name=kind]", "edges");
    browser.find("[name=source]").sendKeys("City");
    browser.find("[name=target]").sendKeys("City", Keys.TAB);
    browser.click("Import 1 edge");
    browser.click("Show a sample");
    assertThat(drawn()).containsExactly("Lyon", "Lyon-RAIL-Lyon");
  }

  @Test
  void aBadFileIsRefusedWithItsNameAndLine() throws IOException {
    open();
    browser.click("Import");
    upload("twice.csv", "id\n1\n1\n");

    assertThat(failure()).startsWith("twice.csv:3");
    assertThat(browser.textsNow("[name=import]")).isEmpty();
  }

  private void upload(String name, String text) throws IOException {
    browser.find("[name=file]").sendKeys(Files.writeString(folder.resolve(name), text).toString());
  }
}
