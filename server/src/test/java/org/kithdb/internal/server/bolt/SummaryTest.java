package org.kithdb.internal.server.bolt;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.kithdb.cypher.Cypher;
import org.kithdb.internal.server.neo4j.Target;
import org.kithdb.query.Changes;
import org.kithdb.query.PlanStep;
import org.kithdb.query.QuerySummary;

class SummaryTest {
  @Test
  void operatorsTimeIsInNanosecondsWhereDriversAndToolsLookForIt() {
    var step = new PlanStep("Scan", "n", 1, 1L, Duration.ofMillis(2), List.of());
    Map<String, Object> summary =
        Summary.of(
            Cypher.standard().prepare("PROFILE MATCH (n) RETURN n"),
            new QuerySummary(List.of("n"), Changes.NONE, List.of(step), List.of()),
            new TransactionConfig(Target.of("", true), 0, false, List.of()));
    assertThat(summary.get("profile")).extracting("time", "args.Time").containsOnly(2_000_000L);
  }
}
