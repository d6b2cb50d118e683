package org.kithdb.internal.cypher.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.OpenReadTx;
import org.kithdb.ReadTx;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.query.PlanStep;

/** For a longer run: {@code -Dcypher.graphs=500 -Dcypher.seed=7}. */
class OptimizerTest {
  private static final int GRAPHS = Integer.getInteger("cypher.graphs", 12);
  private static final int QUERIES_EACH = 250;
  private static final QueryOptions AS_WRITTEN = QueryOptions.defaults().withOptimizer(false);

  @Test
  void randomQueriesGiveTheSameRowsWithTheOptimizerOnAndOff() {
    var random = new SplittableRandom(Long.getLong("cypher.seed", 1));
    Set<String> operators = new TreeSet<>();
    int withRows = 0;
    for (int graph = 0; graph < GRAPHS; graph++) {
      try (Database database = RandomGraph.create(random, graph % 2 == 1);
          OpenReadTx tx = database.beginRead()) {
        for (int i = 0; i < QUERIES_EACH; i++) {
          String text = RandomQuery.write(random);
          List<String> expected = rows(tx, text, AS_WRITTEN);
          List<PlanStep> plan = tx.query("EXPLAIN " + text, RandomQuery.PARAMETERS).plan();

          assertThat(rows(tx, text, QueryOptions.defaults()))
              .as(() -> text + "\n" + plan)
              .isEqualTo(expected);
          plan.forEach(step -> operators.add(step.operator()));
          withRows += expected.isEmpty() ? 0 : 1;
        }
      }
    }
    assertThat(withRows).isGreaterThan(GRAPHS * QUERIES_EACH / 4);
    assertThat(operators)
        .contains(
            "Scan",
            "Seek",
            "IndexSeek",
            "IdSeek",
            "EdgeSeek",
            "Expand",
            "ListScan",
            "Walk",
            "Reach",
            "Shortest",
            "Top");
  }

  private static List<String> rows(ReadTx tx, String text, QueryOptions options) {
    try {
      return Cypher.standard()
          .prepare(text)
          .run(tx, RandomQuery.PARAMETERS, options)
          .rows()
          .stream()
          .map(List::toString)
          .sorted()
          .toList();
    } catch (RuntimeException e) {
      throw new AssertionError(text, e);
    }
  }
}
