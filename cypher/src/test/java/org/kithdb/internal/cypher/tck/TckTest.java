package org.kithdb.internal.cypher.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.kithdb.cypher.QueryOptions;

/** Runs every scenario of the openCypher TCK. Those in known-failures.txt count as failures. */
class TckTest {
  private static final List<String> KNOWN_FAILURES =
      Scenario.resource("known-failures.txt").lines().toList();
  private static TckRun run;

  @BeforeAll
  static void runEveryScenario() {
    run = TckRun.of(Pattern.compile(""), QueryOptions.defaults());
    System.out.println(run.summary());
  }

  @Test
  void atLeast85PercentOfAllScenariosPass() {
    assertThat(run.total()).isEqualTo(3897);
    assertThat(run.percent()).isGreaterThanOrEqualTo(85);
  }

  @Test
  void onlyKnownFailuresFail() {
    List<String> unknown =
        run.failures().keySet().stream().filter(name -> !KNOWN_FAILURES.contains(name)).toList();
    assertThat(run.report(unknown, false)).isEmpty();
  }

  @Test
  void everyKnownFailureStillFails() {
    assertThat(KNOWN_FAILURES.stream().filter(name -> !run.failures().containsKey(name)))
        .as("lines to remove from known-failures.txt")
        .isEmpty();
  }
}
