package org.kithdb.internal.cypher.update;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LongStatementTest extends GraphFixture {
  private static final String LIMIT = "at most 1,000 clauses";

  @Test
  void longStatementsWithinTheLimitAreAnswered() {
    assertThat(rows("WITH 0 AS x " + "WITH x + 1 AS x ".repeat(900) + "RETURN x"))
        .isEqualTo("[[900]]");
    assertThat(
            run("FOREACH (i IN [1] | " + "CREATE (:N) ".repeat(2000) + ")")
                .changes()
                .nodesCreated())
        .isEqualTo(2000);
  }

  @Test
  void theStepsOfSubqueriesCountTogether() {
    assertThat(rows(each(330, i -> "CALL { RETURN 1 AS x" + i + " }") + " RETURN count(*)"))
        .isEqualTo("[[1]]");
    String steps = each(900, i -> "UNWIND [1] AS u" + i);
    refuses(each(10, i -> "CALL { " + steps + " RETURN 1 AS x" + i + " }") + " RETURN 1", LIMIT);
    refuses(each(10, _ -> "CALL { " + steps) + " CREATE () " + "}".repeat(10), LIMIT);
    refuses(
        each(10, k -> "RETURN EXISTS { " + each(900, i -> "UNWIND [1] AS u" + k + "_" + i))
            + " RETURN 1 "
            + "} AS found ".repeat(10),
        LIMIT);
  }

  @Test
  void thePartsOfPatternsCount() {
    run("CREATE (a)-[:LOOP]->(a)");
    String hop = "OPTIONAL MATCH (a)-[*1..2]->() ";
    assertThat(rows("MATCH (a) " + hop.repeat(195) + "RETURN count(*)")).isEqualTo("[[1]]");
    refuses("MATCH (a) " + hop.repeat(990) + "RETURN count(*)", LIMIT);
    refuses(("MATCH ()" + "-->()".repeat(50) + " ").repeat(100) + "RETURN 1", LIMIT);
  }

  private static String each(int count, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(joining(" "));
  }
}
