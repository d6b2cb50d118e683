package org.kithdb.internal.cypher.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.kithdb.cypher.QueryOptions;

/** Kith's own cases, written in the TCK's notation. Each runs with the optimizer on and off. */
class QueryCasesTest {
  @TestFactory
  Stream<DynamicTest> everyCaseHolds() {
    return Stream.of(
            "pitfalls",
            "times",
            "writes",
            "values",
            "names",
            "labels",
            "subqueries",
            "expressions",
            "paths")
        .flatMap(
            feature -> Scenario.parse(feature, Scenario.resource(feature + ".feature")).stream())
        .flatMap(scenario -> Stream.of(test(scenario, true), test(scenario, false)));
  }

  private static DynamicTest test(Scenario scenario, boolean optimizer) {
    String name = scenario.name() + (optimizer ? "" : ", with no optimizer");
    return dynamicTest(
        name,
        () ->
            assertThat(Trial.run(scenario, QueryOptions.defaults().withOptimizer(optimizer)))
                .as(name)
                .isEmpty());
  }
}
