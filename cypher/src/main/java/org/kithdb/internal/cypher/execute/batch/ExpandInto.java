package org.kithdb.internal.cypher.execute.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/** Finds the edges between two nodes that each row has. */
public final class ExpandInto implements Producer.Plan {
  private final Traversal way;
  private final boolean givesOnce;
  private final Columns columns;
  private final Columns.Reader from;
  private final Columns.Reader to;
  private final Expander.Plan forward;
  private final Expander.Plan back;

  public ExpandInto(Operator.Expand expand, Columns columns, Layout layout) {
    way = expand.traversal();
    givesOnce = expand.ignoresRepeats() && !way.keepsEdge();
    this.columns = columns;
    from = columns.reader(way.from());
    to = columns.reader(way.to());
    forward = new Expander.Plan(way.hopSet(), layout);
    back = new Expander.Plan(way.back(), layout);
  }

  @Override
  public List<Variable> adds() {
    return way.keepsEdge() ? List.of(way.link().edge()) : List.of();
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  private final class Run extends Producer {
    private final EdgeProbe fromStarts;
    private final LongList edges;
    private final LongList starts = new LongList();
    private final LongList ends = new LongList();
    private @Nullable EdgeProbe fromEnds;
    private int[] joined = {};

    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, way.keepsEdge() ? 1 : 0);
      fromStarts = new EdgeProbe(forward, frame);
      edges = way.keepsEdge() ? column(0) : new LongList();
    }

    @Override
    public boolean accept(Batch in) {
      if (in.size == 1) {
        return super.accept(in);
      }
      for (int i = 0, count = probe(in); i < count; i++) {
        if (!(givesOnce ? added(in, joined[i], 1) : produce(in, joined[i]))) {
          return false;
        }
      }
      return flush(in);
    }

    /** Probes from the end that has one edge at most, or else that changes much less often. */
    private int probe(Batch in) {
      long[] firsts = from.ids(in, frame, starts);
      long[] seconds = to.ids(in, frame, ends);
      joined = joined.length < in.size ? new int[2 * in.size] : joined;
      if (way.hopSet().isSingle()
          || (!way.back().isSingle()
              && 2 * EdgeProbe.runs(seconds, in.size) >= EdgeProbe.runs(firsts, in.size))) {
        return fromStarts.select(firsts, seconds, in.size, joined);
      }
      fromEnds = fromEnds == null ? new EdgeProbe(back, frame) : fromEnds;
      return fromEnds.select(seconds, firsts, in.size, joined);
    }

    @Override
    protected boolean produce(Batch in, int row) {
      edges.size = way.keepsEdge() ? edges.size : 0;
      int count =
          fromStarts.expander.between(from.id(in, row, frame), to.id(in, row, frame), edges);
      return added(in, row, givesOnce ? Math.min(1, count) : count);
    }
  }
}
