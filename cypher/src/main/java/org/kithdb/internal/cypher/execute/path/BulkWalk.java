package org.kithdb.internal.cypher.execute.path;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.execute.batch.BatchSink;
import org.kithdb.internal.cypher.execute.batch.BulkExpander;
import org.kithdb.internal.cypher.execute.batch.Expander;
import org.kithdb.internal.cypher.execute.batch.Producer;
import org.kithdb.internal.cypher.graph.UnreadEdges;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.BatchCompiler;
import org.kithdb.internal.cypher.vector.Columns;

/**
 * As {@link Walk}, where at most the chains' lengths are read. It grows the chains of many rows
 * together, a level at a time, so that their cache misses overlap. A row that has very many chains,
 * or long ones, is left to {@link Trails}. Either way a row's order depends on that row alone.
 */
public final class BulkWalk implements Producer.Plan {
  private static final int MOST_CHAINS = 1 << 15;

  /** A new edge is compared with each before it. */
  private static final int MOST_LEVELS = 32;

  private static final int FIRST_GROUP = 16;

  private final Traversal way;
  private final Columns columns;
  private final Columns.Reader from;
  private final Expander.Plan hops;
  private final FilteredExpander.Plan unfiltered;

  public BulkWalk(Traversal way, Columns columns, BatchCompiler compiler) {
    assert way.tests().isEmpty() && !way.into();
    this.way = way;
    this.columns = columns;
    from = columns.reader(way.from());
    hops = new Expander.Plan(way.hopSet(), compiler.layout());
    unfiltered = new FilteredExpander.Plan(way.hopSet(), List.of(), compiler, compiler.layout());
  }

  @Override
  public List<Variable> adds() {
    return way.keepsEdge() ? List.of(way.to(), way.link().edge()) : List.of(way.to());
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  private final class Run extends Producer {
    private final BulkExpander expander;
    private final ChainForest chains = new ChainForest();
    private final LongList frontier = new LongList();
    private final LongList nodes = new LongList();
    private final LongList edges = new LongList();
    private @Nullable Trails trails;

    /** How many rows are tried together. */
    private int group = FIRST_GROUP;

    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, 1, way.keepsEdge() ? 1 : 0);
      expander = new BulkExpander(hops.open(frame.graph));
    }

    @Override
    public boolean accept(Batch in) {
      for (int first = 0; first < in.size; ) {
        int count = Math.min(group, in.size - first);
        boolean fits = grow(in, first, count);
        if (fits || count == 1) {
          if (!(fits ? giveChains(in, first) : produce(in, first))) {
            return false;
          }
          first += count;
        }
        group =
            fits && chains.size() < MOST_CHAINS / 4
                ? Math.min(2 * group, Batch.FULL)
                : Math.ceilDiv(count, fits ? 1 : 4);
      }
      return flush(in);
    }

    /** Returns false if the chains of those rows are too many or too long. */
    private boolean grow(Batch in, int first, int count) {
      chains.clear();
      for (int row = first; row < first + count; row++) {
        chains.addRoot(from.id(in, row, frame));
      }
      for (int start = 0, level = 0; start < chains.size() && level < way.length().max(); level++) {
        int end = chains.size();
        if (level == MOST_LEVELS || !extend(start, end, MOST_CHAINS + count - 1)) {
          return false;
        }
        start = end;
      }
      return true;
    }

    private boolean extend(int start, int end, int most) {
      // A single-valued edge is told by its source, and so need not be read.
      boolean isForward = way.hopSet().isSingle();
      LongList read = isForward || way.back().isSingle() ? null : edges;
      long[] ends = chains.copyEnds(start, end, frontier);
      expander.start(ends, end - start, read != null);
      for (int found; (found = expander.next(Batch.FULL, nodes, read)) > 0; ) {
        frame.budget.tick();
        for (int i = 0; i < found; i++) {
          int parent = expander.origins[i];
          long edge = isForward ? ends[parent] : (read == null ? nodes : read).items[i];
          chains.extend(start + parent, edge, nodes.items[i]);
        }
        if (chains.size() > most) {
          return false;
        }
      }
      return true;
    }

    private boolean giveChains(Batch in, int first) {
      int[] ordered = chains.byRoot();
      int min = way.length().min();
      for (int i = 0; i < chains.size(); i++) {
        int chain = ordered[i];
        if (chains.length(chain) >= min
            && !give(in, first + chains.root(chain), chains.end(chain), chains.length(chain))) {
          return false;
        }
      }
      return true;
    }

    @Override
    protected boolean produce(Batch in, int row) {
      trails = trails == null ? new Trails(unfiltered.open(frame)) : trails;
      return trails.visit(
          from.id(in, row, frame),
          way.length().min(),
          way.length().max(),
          (end, _, length) -> give(in, row, end, length));
    }

    private boolean give(Batch in, int row, long end, int length) {
      column(0).add(end);
      if (way.keepsEdge()) {
        out.valueColumn(columns.keptValueCount(), waiting() + 1)[waiting()] =
            new UnreadEdges(length);
      }
      return added(in, row, 1);
    }
  }
}
