package org.kithdb.internal.cypher.execute;

import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.kithdb.internal.cypher.execute.batch.BatchSink;
import org.kithdb.internal.cypher.execute.batch.BatchStage;
import org.kithdb.internal.cypher.execute.pipeline.Gather;
import org.kithdb.internal.cypher.execute.pipeline.Terminal;
import org.kithdb.internal.cypher.plan.Description;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Planned;
import org.kithdb.internal.cypher.plan.Planner;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.query.PlanStep;

/**
 * Counts the rows that each operator gives in one run, and the time that it takes itself. Such a
 * run has one thread, so the times add up to the whole.
 */
public final class Profile {
  private static final class Meter {
    long rows;
    long nanos;
  }

  private final IdentityHashMap<Planned, Meter> meters = new IdentityHashMap<>();
  private final IdentityHashMap<Planned, List<Planned>> deferred = new IdentityHashMap<>();

  /** Takes the time that belongs to no operator. */
  private final Meter elsewhere = new Meter();

  private Meter running = elsewhere;
  private long since = System.nanoTime();

  Stage measure(Planned operator, Stage stage) {
    Meter meter = meterOf(operator);
    return (frame, next) -> {
      Sink sink = stage.open(frame, counting(meter, next));
      return new Sink() {
        @Override
        public boolean accept() {
          return during(meter, sink::accept);
        }

        @Override
        public void finish() {
          runDuring(meter, sink::finish);
        }
      };
    };
  }

  BatchStage measure(Planned operator, BatchStage stage) {
    Meter meter = meterOf(operator);
    return (frame, next) -> {
      BatchSink sink =
          stage.open(
              frame,
              batch -> {
                meter.rows += batch.size;
                return during(elsewhere, () -> next.accept(batch));
              });
      return batch -> during(meter, () -> sink.accept(batch));
    };
  }

  Terminal measure(Planned operator, Terminal terminal, Columns columns) {
    Meter meter = meterOf(operator);
    return (frame, next) -> {
      Terminal.Run run = terminal.open(frame, counting(meter, next));
      return new Terminal.Run(
          new Gather(columns, batch -> during(meter, () -> run.target().accept(batch))),
          () -> runDuring(meter, run.finish()));
    };
  }

  private Meter meterOf(Planned operator) {
    return meters.computeIfAbsent(operator, _ -> new Meter());
  }

  private Sink counting(Meter meter, Sink next) {
    return new Sink() {
      @Override
      public boolean accept() {
        meter.rows++;
        return during(elsewhere, next::accept);
      }

      @Override
      public void finish() {
        runDuring(elsewhere, next::finish);
      }
    };
  }

  private boolean during(Meter meter, BooleanSupplier work) {
    Meter outer = switchTo(meter);
    try {
      return work.getAsBoolean();
    } finally {
      switchTo(outer);
    }
  }

  private void runDuring(Meter meter, Runnable work) {
    during(
        meter,
        () -> {
          work.run();
          return true;
        });
  }

  private Meter switchTo(Meter meter) {
    Meter before = running;
    long now = System.nanoTime();
    before.nanos += now - since;
    since = now;
    running = meter;
    return before;
  }

  void planned(Planned match, List<Planned> plan) {
    deferred.put(match, plan);
  }

  /** A deferred match that never ran is shown as {@code planner} would plan it. */
  public List<PlanStep> describe(List<Planned> plan, Planner planner) {
    List<PlanStep> steps = new ArrayList<>();
    for (Planned planned : plan) {
      if (planned.operator() instanceof Operator.Recheck) {
        continue;
      }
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
      Meter meter = meters.get(planned);
      steps.add(
          new PlanStep(
              words.operator(),
              words.details(),
              planned.rows(),
              meter == null ? null : meter.rows,
              meter == null ? null : Duration.ofNanos(meter.nanos),
              describe(inner, planner)));
    }
    return steps;
  }
}
