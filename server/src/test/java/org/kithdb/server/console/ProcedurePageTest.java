package org.kithdb.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProcedurePageTest extends ConsoleFixture {
  @Test
  void aFormExplainsItsFieldsAndItsRowsNameTheirNodes() throws IOException {
    open(FRIENDS);
    call("pagerank", Map.of("label", "City, Person"));

    assertThat(browser.texts("tbody tr")).hasSize(3).first().asString().startsWith("PersonAlice");
    assertThat(browser.find(".field:has([name=damping]) small").getText()).contains("0.85");
    browser.screenshot("procedure");
    browser.click("Graph");
    assertThat(drawn()).contains("Alice", "Bob", "Paris", "Alice-LIVES_IN-Paris");
  }

  @Test
  void anErrorIsShownAsTextUntilTheNextCall() {
    open(FRIENDS);
    call("neighbours", Map.of("key", "Alice", "edge", MARKUP));
    assertThat(failure()).contains(MARKUP);

    call("components", Map.of());

    assertThat(browser.texts("th")).contains("component");
    assertThat(browser.textsNow(".notice")).isEmpty();
  }

  @Test
  void aListThatFailsToLoadCanBeAskedForAgain() throws IOException {
    try (var proxy = new CuttingProxy(server.address())) {
      proxy.cutAt("GET /v1/procedures", Integer.MAX_VALUE);
      browser.open(proxy.url() + "/#procedures");
      assertThat(failure()).isEqualTo("The server did not answer.");

      proxy.cutAt("", 0);
      browser.click("Try again");

      assertThat(browser.find("[name=procedure]").getText()).contains("pagerank");
    }
  }

  private static void call(String procedure, Map<String, String> parameters) {
    browser.click("Procedures");
    browser.choose("[name=procedure]", procedure);
    parameters.forEach(
        (name, text) -> browser.find("#procedure-page [name=" + name + "]").sendKeys(text));
    browser.click("Run");
  }
}
