package org.kithdb.internal.cli.bolt;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.kithdb.query.Changes;
import org.kithdb.query.PlanStep;
import org.kithdb.query.QuerySummary;
import org.neo4j.driver.NotificationSeverity;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.summary.Plan;
import org.neo4j.driver.summary.QueryProfile;
import org.neo4j.driver.summary.ResultSummary;
import org.neo4j.driver.summary.SummaryCounters;

/** Turns what follows a result's last record back into Kith's summary. */
public final class DriverSummaries {
  private DriverSummaries() {}

  /** The summary as a query in this process would have given it. */
  public static QuerySummary toKith(List<String> columns, ResultSummary summary) {
    List<PlanStep> plan =
        summary
            .queryProfile()
            .map(Plan.class::cast)
            .or(summary::queryPlan)
            .map(DriverSummaries::steps)
            .orElse(List.of());
    return new QuerySummary(columns, changes(summary.counters()), plan, warnings(summary));
  }

  @SuppressWarnings("deprecation") // Its successor keeps only one of Kith's warnings.
  private static List<String> warnings(ResultSummary summary) {
    return summary.notifications().stream()
        .filter(it -> it.severityLevel().equals(Optional.of(NotificationSeverity.WARNING)))
        .map(it -> it.description())
        .toList();
  }

  private static Changes changes(SummaryCounters counters) {
    return new Changes(
        counters.nodesCreated(),
        counters.nodesDeleted(),
        counters.relationshipsCreated(),
        counters.relationshipsDeleted(),
        counters.propertiesSet(),
        counters.labelsAdded(),
        counters.labelsRemoved(),
        counters.indexesAdded(),
        counters.indexesRemoved(),
        counters.constraintsAdded(),
        counters.constraintsRemoved());
  }

  /**
   * An operator's first child is the one before it, unless that lies deeper. The rest are inner.
   */
  private static List<PlanStep> steps(Plan last) {
    List<PlanStep> steps = new ArrayList<>();
    List<PlanStep> inner = new ArrayList<>();
    for (Plan child : last.children()) {
      boolean isBefore = steps.isEmpty() && depth(child) == depth(last);
      (isBefore ? steps : inner).addAll(steps(child));
    }
    Long rows = null;
    Duration time = null;
    if (last instanceof QueryProfile profile) {
      rows = profile.rows().isPresent() ? Long.valueOf(profile.rows().getAsLong()) : null;
      time = profile.time().orElse(null);
    }
    steps.add(
        new PlanStep(
            last.operatorType(),
            argument(last, "Details").asString(""),
            argument(last, "EstimatedRows").asDouble(0),
            rows,
            time,
            inner));
    return steps;
  }

  private static long depth(Plan operator) {
    return argument(operator, "Depth").asLong(0);
  }

  private static Value argument(Plan operator, String name) {
    return operator.arguments().getOrDefault(name, Values.NULL);
  }
}
