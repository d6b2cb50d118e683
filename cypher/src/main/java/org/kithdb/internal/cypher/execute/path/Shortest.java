package org.kithdb.internal.cypher.execute.path;

import java.util.List;
import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.ast.Search;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.graph.UnreadEdges;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.runtime.StreamingSink;

/**
 * {@code shortestPath} and {@code allShortestPaths}. If no path of the least length meets the
 * conditions, it tries every chain of one more edge, and so on.
 */
public final class Shortest implements Stage {
  private final Traversal way;
  private final FilteredExpander.Plan forward;
  private final FilteredExpander.Plan back;
  private final List<Evaluator> conditions;
  private final boolean lengthOnly;

  public Shortest(Operator.Shortest search, Compiler compiler, Layout layout) {
    way = search.traversal();
    lengthOnly = search.lengthOnly();
    forward = new FilteredExpander.Plan(way.hopSet(), way.tests(), compiler, layout);
    back = new FilteredExpander.Plan(way.back(), way.tests(), compiler, layout);
    conditions = search.conditions().stream().map(compiler::expression).toList();
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    return new Run(frame, next);
  }

  private final class Run extends StreamingSink {
    private final Frame frame;
    private final BidirectionalSearch bidirectional;
    private final Trails trails;
    private boolean found;
    private boolean wanted;
    private boolean anyChain;

    Run(Frame frame, Sink next) {
      super(next);
      this.frame = frame;
      FilteredExpander expander = forward.open(frame);
      bidirectional = new BidirectionalSearch(expander, back.open(frame));
      trails = new Trails(expander);
    }

    @Override
    public boolean accept() {
      long start = frame.ids[way.from().slot()];
      long end = frame.ids[way.to().slot()];
      Length bounds = way.length();
      int least =
          start == end && bounds.min() > 0
              ? BidirectionalSearch.NO_PATH
              : bidirectional.distance(start, end, bounds.max(), !lengthOnly);
      if (lengthOnly) {
        return least == BidirectionalSearch.NO_PATH || offerLength(least);
      }
      found = false;
      wanted = true;
      if (least >= bounds.min()) {
        bidirectional.visit(least, this::offer);
      }
      anyChain = least != BidirectionalSearch.NO_PATH;
      for (int length = Math.max(least + 1, bounds.min());
          !found && anyChain && length <= bounds.max();
          length++) {
        anyChain = false;
        trails.visit(
            start,
            length,
            length,
            (last, edges, count) -> {
              anyChain = true;
              return last != end || offer(last, edges, count);
            });
      }
      return wanted;
    }

    private boolean offerLength(int length) {
      frame.set(way.link().edge(), new UnreadEdges(length));
      return next.accept();
    }

    private boolean offer(long unusedEnd, long[] edges, int length) {
      FilteredExpander.assign(way, edges, length, frame);
      for (Evaluator condition : conditions) {
        if (!condition.test(frame)) {
          return true;
        }
      }
      found = true;
      wanted = next.accept();
      return wanted && way.link().search() == Search.ALL_SHORTEST;
    }
  }
}
