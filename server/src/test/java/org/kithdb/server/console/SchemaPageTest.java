package org.kithdb.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class SchemaPageTest extends ConsoleFixture {
  @Test
  void labelsAreCountedWhereverTheyAreBorneAndEmptiedOnesGo() throws IOException {
    open(
        FRIENDS,
        "CREATE (:Person:Actor), (:Actor), (:Gone)-[:WENT]->(:Gone)",
        "MATCH (g:Gone) DETACH DELETE g");
    browser.click("Schema");

    assertThat(browser.texts(".kind summary:has(.chip)"))
        .containsExactlyInAnyOrder("Person3", "City1", "Actor2");
    assertThat(drawn())
        .containsExactlyInAnyOrder(
            "Person",
            "City",
            "Actor",
            "Person-KNOWS-Person",
            "Person-MANAGES-Person",
            "Person-LIVES_IN-City");
    clickDrawn("Person");
    assertThat(browser.texts("details[open] dt")).contains("age", "name");
    browser.screenshot("schema");
  }

  @Test
  void aSampleIsOneClickAwayWhateverTheLabelIsCalled() {
    String label = "a`) DETACH DELETE n //\\u0060";
    database.update(tx -> tx.createNode(label, Map.of("name", "odd")));
    open();
    browser.click("Schema");
    clickDrawn(label);

    browser.click("Show a sample");

    browser.awaitText("1 node, 0 edges.");
    assertThat(drawn()).containsExactly("odd");
  }

  @Test
  void aSearchFindsTextInAnyPropertyAndANumberInANamedOne() {
    open(FRIENDS, "CREATE ({tags: ['x'], note: \"it's par for the course\"})");
    browser.click("Schema");
    browser.find("[name=text]").sendKeys("PAR", Keys.ENTER);
    browser.awaitText("2 nodes, 0 edges.");
    assertThat(drawn()).containsExactlyInAnyOrder("Paris", "it's par for the course");

    browser.click("Schema");
    browser.choose("[name=label]", "Person");
    browser.choose("[name=property]", "age");
    browser.choose("[name=test]", "equals");
    browser.find("[name=text]").sendKeys(Keys.chord(Keys.CONTROL, "a"), "31", Keys.ENTER);
    browser.awaitText("1 node, 0 edges.");
    assertThat(drawn()).containsExactly("Alice");
  }

  @Test
  void aSearchFindsTheLargestIntegerAndTakesALargerOneAsText() {
    open(
        "CREATE ({name: 'number', code: 9223372036854775807}), ({name: 'text', code: '9223372036854775808'})");

    assertThat(nodesWithValue("9223372036854775807")).containsExactly("number");
    assertThat(nodesWithValue("9223372036854775808")).containsExactly("text");
  }

  private static List<String> nodesWithValue(String text) {
    browser.click("Schema");
    browser.choose("[name=test]", "equals");
    browser.find("[name=text]").sendKeys(Keys.chord(Keys.CONTROL, "a"), text, Keys.ENTER);
    browser.awaitText("1 node, 0 edges.");
    return drawn();
  }
}
