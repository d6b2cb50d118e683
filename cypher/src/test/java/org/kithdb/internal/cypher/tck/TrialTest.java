package org.kithdb.internal.cypher.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.internal.cypher.tck.Scenario.Step;

/** The TCK's figure is worth something only if a wrong answer fails. */
class TrialTest {
  /** A table's rows are parted by semicolons, and its cells by equals signs. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      RETURN 1 AS v | the result should be, in any order: | w;1 | wrong columns
      RETURN 1 AS v | the result should be, in any order: | v;1.0 | wrong rows
      RETURN 1 AS v | the result should be, in any order: | v;'1' | wrong rows
      RETURN 1 AS v | the result should be, in any order: | v;1;1 | wrong rows
      RETURN 1 AS v | the result should be empty | "" | wrong rows
      RETURN [1, 2] AS v | the result should be, in any order: | v;[2, 1] | wrong rows
      UNWIND [1, 2] AS v RETURN v | the result should be, in order: | v;2;1 | wrong ordered rows
      CREATE (v:A) RETURN v | the result should be, in order: | v;(:A:B) | wrong ordered rows
      CREATE v = ()-[:T]->() RETURN v | the result should be, in order: | v;<()<-[:T]-()> | wrong ordered rows
      CREATE () | no side effects | "" | wrong side effects
      CREATE (:A {k: 1}) | the side effects should be: | +nodes=1;+labels=1 | wrong side effects
      RETURN 1 | a SyntaxError should be raised at compile time: * | "" | wrong error
      RETURN v | a TypeError should be raised at compile time: * | "" | wrong error
      RETURN v | a SyntaxError should be raised at runtime: * | "" | wrong error
      RETURN v | a SyntaxError should be raised at any time: UnknownFunction | "" | wrong error
      RETURN v | the result should be empty | "" | UndefinedVariable
      RETURN 1 | something new | "" | Unknown step
      """)
  void wrongOutcomeFails(String query, String expectation, String table, String cause) {
    List<List<String>> rows =
        Stream.of(table.split(";"))
            .filter(row -> !row.isEmpty())
            .map(row -> List.of(row.split("=")))
            .toList();
    var scenario =
        new Scenario(
            "",
            List.of(
                new Step("executing query:", query, List.of()), new Step(expectation, "", rows)));
    assertThat(Trial.run(scenario, QueryOptions.defaults()).orElseThrow().cause()).contains(cause);
  }
}
