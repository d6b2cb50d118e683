package org.kithdb.internal.cypher.execute;

import java.util.function.Function;
import java.util.function.LongSupplier;
import org.kithdb.internal.cypher.execute.batch.Expander;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.HopSet;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.SharedHop;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.graph.GraphReader;

/** Gives the number of a match's rows without making them. */
final class Counting {
  private Counting() {}

  static Stage compile(Operator.Count count, Layout layout) {
    Function<Frame, LongSupplier> counter =
        switch (count) {
          case Operator.NodeCount it ->
              frame -> () -> it.scan().nodes().stream().mapToLong(frame.graph.tx::count).sum();
          case Operator.EdgeCount it ->
              frame -> () -> edges(it.traversal().hopSet(), frame.graph.tx);
          case Operator.Degree it -> degree(it.traversal(), layout);
        };
    return (frame, next) -> {
      LongSupplier matches = counter.apply(frame);
      return Sink.streaming(
          next,
          () -> {
            frame.budget.tick();
            long found = matches.getAsLong();
            frame.set(count.matches(), found);
            return found == 0 || next.accept();
          });
    };
  }

  private static long edges(HopSet hopSet, GraphReader tx) {
    SharedHop shared = hopSet.shared();
    long own = hopSet.hops().stream().mapToLong(hop -> tx.count(hop.relation())).sum();
    return shared == null ? own : own + tx.atVersion(reader -> shared.count(reader.version));
  }

  private static Function<Frame, LongSupplier> degree(Traversal way, Layout layout) {
    var plan = new Expander.Plan(way.hopSet(), layout);
    int from = way.from().slot();
    return frame -> {
      Expander expander = plan.open(frame.graph.tx);
      return () -> expander.degree(frame.ids[from]);
    };
  }
}
