package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.expression.Aggregators;
import org.kithdb.internal.cypher.runtime.Aggregator;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;

/** Aggregation, and DISTINCT, which passes each group's first row on at once. */
final class Grouping implements Stage {
  private static final int AGGREGATOR_BYTES = 32;

  private final List<Variable> keys;
  private final RowMaterializer materializer;
  private final List<Variable> results;
  private final List<Supplier<Aggregator>> aggregators;

  Grouping(Step.Aggregate step, Compiler compiler) {
    keys = step.keys();
    materializer = new RowMaterializer(keys);
    results = step.defines();
    aggregators =
        step.aggregations().stream().map(it -> Aggregators.compile(it.call(), compiler)).toList();
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    return new Run(frame, next, Groups.by(keys, materializer, frame));
  }

  private final class Run implements Sink {
    private final Frame frame;
    private final Sink next;
    private final Groups groups;
    private final int width = aggregators.size();

    /** Those of group 0, then those of group 1. */
    private final List<Aggregator> running = new ArrayList<>();

    private long held;

    Run(Frame frame, Sink next, Groups groups) {
      this.frame = frame;
      this.next = next;
      this.groups = groups;
    }

    @Override
    public boolean accept() {
      int known = groups.size();
      int group = groups.find();
      if (width == 0) {
        return group < known || next.accept();
      }
      long bytes = group < known ? 0 : startGroup();
      for (int i = 0; i < width; i++) {
        bytes += running.get(group * width + i).add(frame);
      }
      if (bytes != 0) {
        frame.budget.hold(bytes);
        held += bytes;
      }
      return true;
    }

    private long startGroup() {
      for (int i = 0; i < width; i++) {
        running.add(aggregators.get(i).get());
      }
      return (long) AGGREGATOR_BYTES * width;
    }

    @Override
    public void finish() {
      if (width > 0 && keys.isEmpty() && groups.size() == 0) {
        groups.find();
        startGroup();
      }
      boolean wanted = width > 0;
      for (int group = 0; wanted && group < groups.size(); group++) {
        groups.restore(group);
        for (int i = 0; i < width; i++) {
          frame.set(results.get(i), running.get(group * width + i).result());
        }
        wanted = next.accept();
      }
      groups.clear();
      running.clear();
      frame.budget.release(held);
      held = 0;
      next.finish();
    }
  }
}
