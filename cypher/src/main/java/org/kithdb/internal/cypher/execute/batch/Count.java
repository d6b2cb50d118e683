package org.kithdb.internal.cypher.execute.batch;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.HopSet;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.SharedHop;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Bits;
import org.kithdb.internal.cypher.vector.Columns;
import org.kithdb.internal.graph.GraphReader;

/**
 * Stands for a part of a pattern that nothing reads. It multiplies each row's weight by the number
 * of that part's matches, and drops the row if there is none.
 */
public final class Count implements Producer.Plan {
  @FunctionalInterface
  private interface Counter {
    void count(Batch in, long[] matches);
  }

  private final Function<Frame, Counter> counters;
  private final boolean weighs;
  private final int oldWeight;
  private final Columns passed;

  public Count(Operator.Count count, Columns columns, Layout layout) {
    weighs = !count.ignoresRepeats();
    oldWeight = columns.of(Columns.WEIGHT);
    passed = weighs ? columns.dropping(Columns.WEIGHT) : columns;
    counters =
        switch (count) {
          case Operator.NodeCount it ->
              total(tx -> it.scan().nodes().stream().mapToLong(tx::count).sum());
          case Operator.EdgeCount it -> total(tx -> edges(it.traversal().hopSet(), tx));
          case Operator.Degree it -> degrees(it.traversal(), columns, layout);
        };
  }

  private static Function<Frame, Counter> total(ToLongFunction<GraphReader> total) {
    return frame ->
        (in, matches) -> Arrays.fill(matches, 0, in.size, total.applyAsLong(frame.graph.tx));
  }

  private static long edges(HopSet hopSet, GraphReader tx) {
    SharedHop shared = hopSet.shared();
    long own = hopSet.hops().stream().mapToLong(hop -> tx.count(hop.relation())).sum();
    return shared == null ? own : own + tx.atVersion(reader -> shared.count(reader.version));
  }

  private static Function<Frame, Counter> degrees(Traversal way, Columns columns, Layout layout) {
    var hops = new Expander.Plan(way.hopSet(), layout);
    Columns.Reader from = columns.reader(way.from());
    return frame -> {
      var expander = new BulkExpander(hops.open(frame.graph));
      var spare = new LongList();
      return (in, matches) -> expander.degrees(from.ids(in, frame, spare), in.size, matches);
    };
  }

  @Override
  public List<Variable> adds() {
    return weighs ? List.of(Columns.WEIGHT) : List.of();
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    Counter counter = counters.apply(frame);
    var out = new Batch(passed.keptIdCount() + (weighs ? 1 : 0), passed.keptValueCount());
    LongList weights = weighs ? out.ids[passed.keptIdCount()] : new LongList();
    return new BatchSink() {
      private int[] kept = {};

      @Override
      public boolean accept(Batch in) {
        frame.budget.tick();
        long[] matches = weights.reserve(in.size);
        counter.count(in, matches);
        for (int row = 0; weighs && oldWeight >= 0 && row < in.size; row++) {
          matches[row] = Weights.multiply(matches[row], in.column(oldWeight)[row]);
        }
        kept = kept.length < in.size ? new int[2 * in.size] : kept;
        int count = 0;
        for (int row = 0; row < in.size; row++) {
          long weight = matches[row];
          matches[count] = weight;
          kept[count] = row;
          count += (int) Bits.isNotZero(weight);
        }
        passed.pass(in, kept, count, out);
        return count == 0 || next.accept(out);
      }
    };
  }
}
