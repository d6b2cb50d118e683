package org.kithdb.internal.cypher.execute.path;

import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.runtime.StreamingSink;

/**
 * Gives each end of a variable-length link once, by a breadth-first search. A shortest chain
 * repeats no edge, so with a least length of 0 or 1 these are the ends that {@link Walk} would
 * find.
 */
public final class Reach implements Stage {
  private final Traversal way;
  private final boolean excludesStart;
  private final FilteredExpander.Plan expander;
  private final FilteredExpander.Plan back;

  public Reach(Operator.Reach reach, Compiler compiler, Layout layout) {
    way = reach.traversal();
    excludesStart = reach.excludesStart();
    expander = new FilteredExpander.Plan(way.hopSet(), way.tests(), compiler, layout);
    back = new FilteredExpander.Plan(way.back(), way.tests(), compiler, layout);
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    return new StreamingSink(next) {
      private final SingleSourceSearch search = new SingleSourceSearch(expander.open(frame));
      private final int from = way.from().slot();
      private final int to = way.to().slot();
      private final int max = way.length().max();
      private @Nullable Cycles cycles;
      private @Nullable Boolean endsAtStart;

      @Override
      public boolean accept() {
        long start = frame.ids[from];
        if (!search.startFrom(start)) {
          endsAtStart = null;
        }
        if (way.into()) {
          return !(frame.ids[to] == start ? endsAtStart() : search.advanceTo(frame.ids[to], max))
              || next.accept();
        }
        for (int number = 1;
            number < search.size() || (search.advance(max) && number < search.size());
            number++) {
          frame.ids[to] = search.node(number);
          if (!next.accept()) {
            return false;
          }
        }
        frame.ids[to] = start;
        return !endsAtStart() || next.accept();
      }

      private boolean endsAtStart() {
        if (excludesStart || way.length().min() == 0) {
          return !excludesStart;
        }
        if (endsAtStart == null) {
          if (cycles == null) {
            cycles = new Cycles(back.open(frame), way.link().direction() != Direction.BOTH);
          }
          endsAtStart = cycles.exists(search, max);
        }
        return endsAtStart;
      }
    };
  }
}
