package org.kithdb.internal.cypher.execute.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Operator;
import org.kithdb.internal.cypher.plan.Traversal;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Columns;

/**
 * Closes a cycle: gives the nodes that are neighbours of two that the row has. It lists those of
 * one, and probes them from the other before it makes any row. A hub's list is searched instead.
 */
public final class Intersect implements Producer.Plan {
  /** Searching a long list for one node costs as much as reading so many of its entries. */
  private static final int ENTRIES_PER_SEARCH = 32;

  private final Traversal listed;
  private final Traversal probed;
  private final Columns columns;
  private final Columns.Reader listedFrom;
  private final Columns.Reader probedFrom;
  private final Expander.Plan listedHops;
  private final Expander.Plan probedHops;
  private final List<Variable> adds = new ArrayList<>();

  public Intersect(Operator.Intersect intersect, Columns columns, Layout layout) {
    listed = intersect.listed();
    probed = intersect.probed();
    this.columns = columns;
    listedFrom = columns.reader(listed.from());
    probedFrom = columns.reader(probed.from());
    listedHops = new Expander.Plan(listed.hopSet(), layout);
    probedHops = new Expander.Plan(probed.hopSet(), layout);
    adds.add(listed.to());
    Stream.of(listed, probed)
        .filter(Traversal::keepsEdge)
        .forEach(it -> adds.add(it.link().edge()));
  }

  @Override
  public List<Variable> adds() {
    return adds;
  }

  @Override
  public BatchSink open(Frame frame, BatchSink next) {
    return new Run(frame, next);
  }

  private final class Run extends Producer {
    private final BulkExpander expander;
    private final EdgeProbe probe;
    private final LongList nodes = new LongList();
    private final @Nullable LongList edges = listed.keepsEdge() ? new LongList() : null;
    private final LongList closingEdges;
    private final LongList probers = new LongList();
    private final LongList few = new LongList();
    private final LongList unkept = new LongList();
    private final LongList spareStarts = new LongList();
    private final LongList spareEnds = new LongList();
    private long[] starts = {};
    private long[] ends = {};
    private int[] common = {};

    Run(Frame frame, BatchSink next) {
      super(frame, next, columns, adds.size());
      expander = new BulkExpander(listedHops.open(frame.graph));
      expander.shortcut = this::searchHub;
      probe = new EdgeProbe(probedHops, frame);
      closingEdges = probed.keepsEdge() ? column(adds.size() - 1) : new LongList();
    }

    @Override
    public boolean accept(Batch in) {
      starts = listedFrom.ids(in, frame, spareStarts);
      ends = probedFrom.ids(in, frame, spareEnds);
      expander.start(starts, in.size, edges != null);
      for (int count; (count = expander.next(Batch.FULL, nodes, edges)) > 0; ) {
        frame.budget.tick();
        long[] from = probers.reserve(count);
        for (int i = 0; i < count; i++) {
          from[i] = ends[expander.origins[i]];
        }
        common = common.length < count ? new int[2 * count] : common;
        for (int i = 0, found = probe.select(from, nodes.items, count, common); i < found; i++) {
          if (!produce(in, common[i])) {
            return false;
          }
        }
      }
      return flush(in);
    }

    /** Gives a listed edge once with each edge that closes it. */
    @Override
    protected boolean produce(Batch in, int place) {
      int row = expander.origins[place];
      closingEdges.size = probed.keepsEdge() ? closingEdges.size : 0;
      int count = probe.expander.between(ends[row], nodes.items[place], closingEdges);
      for (int i = 0; i < count; i++) {
        column(0).add(nodes.items[place]);
        if (edges != null) {
          column(1).add(edges.items[place]);
        }
      }
      return added(in, row, count);
    }

    private boolean searchHub(int row, int degree, LongList found, @Nullable LongList foundEdges) {
      if (ENTRIES_PER_SEARCH * probe.expander.degree(ends[row]) > degree) {
        return false;
      }
      few.size = 0;
      probe.expander.from(ends[row], few, null);
      few.sortDistinct();
      for (int i = 0; i < few.size; i++) {
        unkept.size = 0;
        LongList between = foundEdges == null ? unkept : foundEdges;
        for (int n = expander.expander.between(starts[row], few.items[i], between); n > 0; n--) {
          found.add(few.items[i]);
        }
      }
      return true;
    }
  }
}
