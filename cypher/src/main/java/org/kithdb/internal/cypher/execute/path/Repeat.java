package org.kithdb.internal.cypher.execute.path;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.kithdb.internal.cypher.ast.Route;
import org.kithdb.internal.cypher.graph.Trail;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.internal.cypher.runtime.StreamingSink;

/**
 * Gives a row for every chain that matches a quantified pattern and repeats no edge. It goes depth
 * first, one iteration of the pattern at a time, and uses no Java stack.
 */
public final class Repeat implements Stage {
  private static final int HOP_BYTES = 112;

  private final Traversal way;
  private final boolean forward;
  private final SegmentExpander.Plan pattern;

  public Repeat(Traversal way, Compiler compiler) {
    this.way = way;
    forward = way.from().equals(way.link().left());
    Route route = Objects.requireNonNull(way.link().route());
    pattern = new SegmentExpander.Plan(route.segments().getFirst(), forward, compiler);
  }

  @Override
  public Sink open(Frame frame, Sink next) {
    return new Run(frame, next);
  }

  private final class Run extends StreamingSink {
    private final Frame frame;
    private final SegmentExpander expander;

    /** The iterations not taken yet, with the deepest on top, and where each depth's begin. */
    private final LongList pending = new LongList();

    private final LongList starts = new LongList();

    private final Set<Long> used = new HashSet<>();
    private Trail trail = Trail.at(0);

    Run(Frame frame, Sink next) {
      super(next);
      this.frame = frame;
      expander = pattern.open(frame);
    }

    @Override
    public boolean accept() {
      pending.size = 0;
      starts.size = 0;
      retreatTo(0);
      trail = Trail.at(frame.ids[way.from().slot()]);
      boolean wanted = visit();
      while (wanted && starts.size > 0) {
        frame.budget.tick();
        if (pending.size == starts.items[starts.size - 1]) {
          starts.size--;
        } else {
          retreatTo((starts.size - 1) * pattern.width);
          wanted = !advance() || visit();
        }
      }
      return wanted;
    }

    /** Gives the trail if it is long enough, and lists the iterations that may follow it. */
    private boolean visit() {
      int times = starts.size;
      if (times >= pattern.times.min() && !give()) {
        return false;
      }
      if (times < pattern.times.max()) {
        starts.add(pending.size);
        expander.from(trail.end(), pending);
      }
      return true;
    }

    private boolean give() {
      int to = way.to().slot();
      if (way.into() && trail.end() != frame.ids[to]) {
        return true;
      }
      frame.ids[to] = trail.end();
      frame.set(way.link().edge(), trail.edges(forward));
      return next.accept();
    }

    /** Takes the top iteration. Returns false, part of the way along it, if it repeats an edge. */
    private boolean advance() {
      int end = pending.size;
      pending.size -= 2 * pattern.width;
      for (int at = pending.size; at < end; at += 2) {
        if (!used.add(pending.items[at])) {
          return false;
        }
        trail = trail.extend(pending.items[at], pending.items[at + 1]);
      }
      frame.budget.require((long) HOP_BYTES * trail.length());
      return true;
    }

    private void retreatTo(int length) {
      for (; trail.length() > length; trail = trail.previous()) {
        used.remove(trail.lastEdge());
      }
    }
  }
}
