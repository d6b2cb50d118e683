package org.kithdb.internal.cypher.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.error.CancelledException;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.query.QueryResult;

class ExpressionLimitsTest extends OnADatabase {
  private QueryResult inOneMebibyte(String query) {
    return db.read(
        tx ->
            Cypher.standard()
                .prepare(query)
                .run(
                    tx,
                    Map.of("text", "a".repeat(100_000)),
                    QueryOptions.defaults().withMemoryLimit(1 << 20)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "RETURN range(1, 2000000000)",
        "RETURN size(range(1, 2000000000) + 1)",
        "RETURN size(reverse(range(1, 2000000000)))",
        "RETURN size([x IN range(1, 2000000000) | x])",
        "RETURN size([x IN range(1, 10000) | [y IN range(1, 10000) | x]])",
        "RETURN size(reduce(s = 'a', x IN range(1, 60) | s + s))",
        "RETURN size(reduce(l = [1], x IN range(1, 60) | l + l))",
        "RETURN size(reduce(l = [1], x IN range(1, 60) | [l, l]))",
        "RETURN keys(reduce(m = {}, x IN range(1, 60) | {a: m, b: m}))",
        "RETURN size(replace($text, 'a', $text))",
        "RETURN size(replace($text, '', $text))",
        "RETURN size(split($text, 'a'))",
        "UNWIND range(1, 2000000000) AS x RETURN size(collect(x))",
        "UNWIND range(1, 2000000000) AS x RETURN size(collect(DISTINCT x))",
        "UNWIND range(1, 2000000000) AS x RETURN percentileDisc(x, 0.5)",
        "UNWIND range(1, 2000000000) AS x RETURN $text + x"
      })
  void whatWouldOutgrowTheMemoryLimitIsRefused(String query) {
    assertThatThrownBy(() -> inOneMebibyte(query))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("1 MiB of memory");
  }

  @Test
  void whatARowBuildsAndDropsDoesNotAddUp() {
    assertThat(
            inOneMebibyte(
                    "UNWIND range(1, 100000) AS x RETURN sum(size([y IN [x, x] | {y: y}] + x)) AS n")
                .column("n"))
        .containsExactly(300_000L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[v]", "{key: v}", "[y IN [1] | v]", "[] + {key: v}"})
  void valuesNestOnlyAsDeepAsStated(String wrapped) {
    String query = "RETURN reduce(v = 1, x IN range(1, %d) | " + wrapped + ")";
    assertThat(value(query.formatted(100))).isNotNull();
    assertThatThrownBy(() -> value(query.formatted(Budget.MAX_DEPTH + 1) + " IS NULL"))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("nest only");
  }

  @Test
  void aParameterThatHoldsItselfIsRefused() {
    Object[] cycle = new Object[1];
    cycle[0] = cycle;
    assertThatThrownBy(() -> value("RETURN $cycle", Map.of("cycle", cycle)))
        .isInstanceOf(LimitException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "RETURN any(x IN range(1, 2000000000) WHERE any(y IN range(1, 2000000000) WHERE x + y < 0))",
        "RETURN reduce(a = 0, x IN range(1, 2000000000) | reduce(b = 0, y IN range(x, 2000000000) | y))",
        "RETURN [x IN range(1, 2000000000) WHERE [y IN range(1, 2000000000) WHERE x < 0] = [1]]",
        "RETURN reduce(s = '', x IN range(1, 200) | s + 'a') =~ '(.*a){30}b'",
        "RETURN 'a' =~ reduce(s = '', x IN range(1, 80) | s + '(|)')",
        "RETURN 'a' =~ reduce(s = '', x IN range(1, 80) | s + '^?')",
        "RETURN 'a' =~ '(((^{9999}){9999}){9999}){9999}'"
      })
  void anEndlessExpressionEndsWithItsTransaction(String query) {
    assertThatThrownBy(() -> db.read(Duration.ofMillis(100), tx -> tx.query(query)))
        .isInstanceOf(CancelledException.class);
  }

  @Test
  void aRegularExpressionThatOutgrowsTheStackIsRefused() {
    assertThatThrownBy(
            () -> value("RETURN $text =~ '(a|b)*'", Map.of("text", "ab".repeat(1_000_000))))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("character class");
  }
}
