package org.kithdb.internal.cypher.execute;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.expression.Aggregators;
import org.kithdb.internal.cypher.runtime.Aggregator;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;

/** The compiled aggregates of one grouping. */
final class Aggregations {
  private static final Set<String> COLLECTING =
      Set.of("collect", "percentilecont", "percentiledisc");
  private static final int AGGREGATOR_BYTES = 72;
  private static final int EMPTY_SET_BYTES = 160;

  final List<Variable> results;

  /** The variables that their arguments read. */
  final List<Variable> inputs;

  /** Whether any of them takes more memory with each row. */
  final boolean grow;

  /** What they take for a group that has no rows yet. */
  final long bytes;

  private final List<Supplier<Aggregator>> makers;

  Aggregations(Step.Aggregate step, Compiler compiler) {
    List<Expr.Invocation> calls = step.aggregations().stream().map(Step.Aggregation::call).toList();
    results = step.aggregations().stream().map(Step.Aggregation::result).toList();
    inputs =
        calls.stream()
            .flatMap(call -> call.reads().stream())
            .filter(variable -> variable.kind() != Variable.Kind.PARAMETER)
            .toList();
    grow = calls.stream().anyMatch(call -> call.distinct() || COLLECTING.contains(call.name()));
    bytes =
        calls.stream()
            .mapToLong(it -> AGGREGATOR_BYTES + (it.distinct() ? EMPTY_SET_BYTES : 0))
            .sum();
    makers = calls.stream().map(call -> compile(call, compiler)).toList();
  }

  private static Supplier<Aggregator> compile(Expr.Invocation call, Compiler compiler) {
    return call.distinct() && call.name().equals("count")
        ? DistinctCount.compile(call.arguments().getFirst(), compiler)
        : Aggregators.compile(call, compiler);
  }

  int width() {
    return makers.size();
  }

  /** Appends the aggregators of a new group. */
  void start(List<Aggregator> running) {
    for (int i = 0; i < makers.size(); i++) {
      running.add(makers.get(i).get());
    }
  }

  /** Gives the frame's row to a group's aggregators, and returns how many more bytes they hold. */
  long add(List<Aggregator> running, int group, Frame frame) {
    int width = width();
    long more = 0;
    for (int i = 0; i < width; i++) {
      more += running.get(group * width + i).add(frame);
    }
    return more;
  }

  /** Says that a group gets all the rows until it ends, so that its aggregators may spill. */
  void allowSpilling(List<Aggregator> running, int group, Frame frame) {
    for (int i = 0; i < width(); i++) {
      if (running.get(group * width() + i) instanceof DistinctCount count) {
        count.allowSpilling(frame);
      }
    }
  }

  /** Puts a group's results into the frame. */
  void finish(List<Aggregator> running, int group, Frame frame) {
    int width = width();
    for (int i = 0; i < width; i++) {
      frame.set(results.get(i), running.get(group * width + i).result());
    }
  }

  /** Lets go of what a finished group's aggregators hold. */
  void forget(List<Aggregator> running, int group) {
    for (int i = 0; i < width(); i++) {
      running.set(group * width() + i, Finished.AGGREGATOR);
    }
  }

  private enum Finished implements Aggregator {
    AGGREGATOR;

    @Override
    public long add(Frame frame) {
      throw new IllegalStateException("The group is finished");
    }

    @Override
    public Object result() {
      throw new IllegalStateException("The group is finished");
    }
  }
}
