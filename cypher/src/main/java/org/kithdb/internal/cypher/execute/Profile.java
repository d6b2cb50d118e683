package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.kithdb.internal.cypher.plan.Description;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Planned;
import org.kithdb.internal.cypher.plan.Planner;
import org.kithdb.query.PlanStep;

/** Counts the rows that each operator gives in one run, and describes a plan. */
public final class Profile {
  private final IdentityHashMap<Planned, long[]> counters = new IdentityHashMap<>();
  private final IdentityHashMap<Planned, List<Planned>> deferred = new IdentityHashMap<>();

  long[] counter(Planned operator) {
    return counters.computeIfAbsent(operator, _ -> new long[1]);
  }

  void planned(Planned match, List<Planned> plan) {
    deferred.put(match, plan);
  }

  /** A deferred match that never ran is shown as {@code planner} would plan it. */
  public List<PlanStep> describe(List<Planned> plan, Planner planner) {
    List<PlanStep> steps = new ArrayList<>();
    for (Planned planned : plan) {
      List<Planned> inner =
          switch (planned.operator()) {
            case Operator.OrNull it -> it.body();
            case Operator.ForEach it -> it.body();
            case Operator.Union it -> it.branches().stream().flatMap(List::stream).toList();
            case Operator.Deferred it ->
                deferred.computeIfAbsent(
                    planned,
                    _ -> planner.match(it.match(), it.required(), Math.max(1, planned.rows())));
            default -> List.of();
          };
      Description words = Description.of(planned.operator());
      long[] rows = counters.get(planned);
      steps.add(
          new PlanStep(
              words.operator(),
              words.details(),
              planned.rows(),
              rows == null ? null : rows[0],
              null,
              describe(inner, planner)));
    }
    return steps;
  }
}
