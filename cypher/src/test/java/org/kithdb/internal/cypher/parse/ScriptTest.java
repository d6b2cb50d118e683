package org.kithdb.internal.cypher.parse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @Test
  void semicolonsInQuotesAndCommentsDoNotSplit() {
    assertThat(Script.split("// a; b\nRETURN '😀;', \"\\\";\" /* ; */ AS `;`;; RETURN\n2 // end;"))
        .containsExactly("RETURN '😀;', \"\\\";\" /* ; */ AS `;`", "RETURN\n2");
  }

  @Test
  void unclosedQuoteRunsToTheEnd() {
    assertThat(Script.split("RETURN 1; RETURN 'a; b")).containsExactly("RETURN 1", "RETURN 'a; b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"RETURN 1;", "RETURN ';' ; // done\n", "no # statement;", ";"})
  void textThatEndsWithASemicolonIsComplete(String text) {
    assertThat(Script.isComplete(text)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "RETURN 1",
        "RETURN 1; RETURN",
        "RETURN ';",
        "RETURN `;",
        "RETURN 1 // ;",
        "RETURN 1; /* ;"
      })
  void otherTextIsNot(String text) {
    assertThat(Script.isComplete(text)).isFalse();
  }

  @Test
  void keywordsAreWordsAlone() {
    assertThat(Script.keywords())
        .contains("ALL", "MATCH", "SKIP", "YIELD", "shortestPath")
        .allMatch(word -> word.matches("[A-Za-z]+"));
  }
}
