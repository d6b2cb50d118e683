package org.kithdb.internal.cypher.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.cypher.parse.ParserTest.expression;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.ast.Expr;

class LimitTest {
  private static final int MANY = 20_000;

  private static int height(Expr tree) {
    return 1 + tree.children().stream().mapToInt(LimitTest::height).max().orElse(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      ignoreLeadingAndTrailingWhitespace = false,
      textBlock =
          """
      RETURN @(@1@)
      RETURN @[@1@]
      RETURN @(a {k: @1@})-->()
      RETURN @(a {k: @1@})
      RETURN @[x IN @1@]
      RETURN @NOT @1@ OR a
      RETURN @-@a@.b
      RETURN @1 + @1@ * 1
      RETURN @CASE WHEN a THEN @1@ END
      RETURN @EXISTS { RETURN @1@}
      MATCH @(@()@)
      RETURN a:@!(@A@)|B
      RETURN @a:A:$(@b@)
      RETURN a :: @ANY<@INT@>
      RETURN a :: INT@''@''@ LIST
      RETURN @(a WHERE @b@)-->()
      RETURN @trim(BOTH FROM @a@)
      RETURN @CASE a WHEN > @1@ THEN 1 END
      RETURN @COLLECT { WITH a ORDER BY @1@}
      MATCH () @CALL { @RETURN 1@}
      MATCH () @FOREACH (a IN b | @CREATE ()@)
      """)
  void nestingWorksWhenShallowAndIsRefusedWhenDeep(
      String start, String open, String middle, String close) {
    assertThat(Parser.parse(start + open.repeat(30) + middle + close.repeat(30)).query().branches())
        .hasSize(1);
    assertThatThrownBy(() -> Parser.parse(start + open.repeat(MANY) + middle + close.repeat(MANY)))
        .isInstanceOf(LimitException.class);
  }

  @Test
  void longLogicalChainsBecomeShallowTrees() {
    assertThat(height(expression("a" + " OR a.b = 1 AND c".repeat(MANY)))).isLessThan(25);
    assertThat(height(expression("a" + " < a".repeat(MANY)))).isLessThan(25);
  }

  @Test
  void longListsAndScriptsAreRead() {
    assertThat(expression("[" + "{a: -1}, ".repeat(MANY) + "0]").children()).hasSize(MANY + 1);
    assertThat(
            Parser.parse("CREATE (:A {b: 'c'})-[:R]->(d)\n".repeat(MANY))
                .query()
                .branches()
                .getFirst())
        .hasSize(MANY);
  }

  @Test
  void comparisonsThatWouldDoubleTheTreeAtEachLevelAreRefused() {
    assertThatThrownBy(() -> expression("(1 < ".repeat(40) + "a" + " < 1)".repeat(40)))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("Use AND");
  }

  @Test
  void hugeTextIsRefused() {
    assertThatThrownBy(() -> Parser.parse(" ".repeat(4_000_001)))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("4,000,000 characters");
    assertThatThrownBy(() -> expression("1,".repeat(600_000)))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("1,000,000 words");
  }
}
