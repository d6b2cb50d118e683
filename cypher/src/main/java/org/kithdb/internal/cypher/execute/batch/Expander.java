package org.kithdb.internal.cypher.execute.batch;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Hop;
import org.kithdb.internal.cypher.plan.HopSet;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.graph.GraphReader;

/** Lists the edges that a hop set offers at a node. */
public final class Expander {
  /** A hop set's hops by the id of the table that they leave. */
  public static final class Plan {
    private static final int[] NO_HOPS = {};

    private final List<Hop> hops;
    private final int[][] byTable;
    private final SharedCursor.@Nullable Plan shared;

    public Plan(HopSet hopSet, Layout layout) {
      hops = hopSet.hops();
      byTable = new int[layout.idLimit()][];
      Arrays.fill(byTable, NO_HOPS);
      IntStream.range(0, hops.size())
          .boxed()
          .collect(Collectors.groupingBy(hop -> hops.get(hop).from().id))
          .forEach((table, own) -> byTable[table] = own.stream().mapToInt(hop -> hop).toArray());
      shared = hopSet.shared() == null ? null : new SharedCursor.Plan(hopSet.shared());
    }

    public Expander open(GraphReader tx) {
      return new Expander(this, tx);
    }
  }

  private final int[][] byTable;
  private final List<Hop> hops;
  private final GraphReader tx;
  private final @Nullable HopCursor[] cursors;
  private final @Nullable SharedCursor shared;

  private Expander(Plan plan, GraphReader tx) {
    byTable = plan.byTable;
    cursors = new HopCursor[plan.hops.size()];
    hops = plan.hops;
    this.tx = tx;
    shared = plan.shared == null ? null : new SharedCursor(plan.shared, tx);
  }

  private HopCursor cursor(int hop) {
    HopCursor cursor = cursors[hop];
    if (cursor == null) {
      cursor = new HopCursor(hops.get(hop), tx);
      cursors[hop] = cursor;
    }
    return cursor;
  }

  /** Appends each neighbour, and beside it the edge if edges are wanted. Returns how many. */
  public int from(long node, LongList nodes, @Nullable LongList edges) {
    int before = nodes.size;
    for (int hop : byTable[Ids.table(node)]) {
      cursor(hop).from(Ids.row(node), nodes, edges);
    }
    if (shared != null) {
      shared.list(node, Ids.NULL, nodes, edges);
    }
    return nodes.size - before;
  }

  /** How many neighbours {@link #from} would append. */
  public long degree(long node) {
    long degree = shared == null ? 0 : shared.list(node, Ids.NULL, null, null);
    for (int hop : byTable[Ids.table(node)]) {
      degree += cursor(hop).degree(Ids.row(node));
    }
    return degree;
  }

  /** Appends the edges from one node to another, and returns how many. */
  public int between(long node, long other, LongList edges) {
    int before = edges.size;
    for (int hop : byTable[Ids.table(node)]) {
      if (cursor(hop).toTable == Ids.table(other)) {
        cursor(hop).between(Ids.row(node), Ids.row(other), edges);
      }
    }
    if (shared != null) {
      shared.list(node, other, null, edges);
    }
    return edges.size - before;
  }

  /** One hop, with its cursor. */
  private static final class HopCursor {
    private final Hop hop;
    private final GraphReader tx;
    private final StoredRelation relation;
    private final int edgeTable;
    private final int toTable;
    private final boolean isSingle;
    private final boolean takesAll;
    private @Nullable EdgeCursor cursor;

    HopCursor(Hop hop, GraphReader tx) {
      this.hop = hop;
      this.tx = tx;
      relation = hop.relation();
      edgeTable = relation.id();
      toTable = hop.to().id();
      isSingle = hop.outward() && relation.isSingle();
      takesAll = !hop.skipsLoops() && !hop.takesOneDirection();
    }

    void from(int row, LongList nodes, @Nullable LongList edges) {
      if (!isSingle) {
        fromList(row, nodes, edges);
        return;
      }
      int target = tx.target(relation, row);
      if (target != ReadTx.NONE) {
        nodes.add(Ids.of(toTable, target));
        if (edges != null) {
          edges.add(edgeId(row));
        }
      }
    }

    private void fromList(int row, LongList nodes, @Nullable LongList edges) {
      EdgeCursor list = cursor();
      list.seek(row);
      if (takesAll) {
        for (int n; (n = list.nextRun()) > 0; ) {
          appendNeighbours(list, n, nodes);
          if (edges != null) {
            appendEdges(list, n, edges);
          }
        }
        return;
      }
      while (list.next()) {
        if (takes(row, list)) {
          nodes.add(Ids.of(toTable, list.neighbour()));
          if (edges != null) {
            edges.add(edgeId(list.edge()));
          }
        }
      }
    }

    private void appendNeighbours(EdgeCursor run, int size, LongList nodes) {
      long[] ids = nodes.reserve(size);
      int at = nodes.size;
      for (int i = 0; i < size; i++) {
        ids[at + i] = Ids.of(toTable, run.neighbour(i));
      }
      nodes.size += size;
    }

    private void appendEdges(EdgeCursor run, int size, LongList edges) {
      long[] ids = edges.reserve(size);
      int at = edges.size;
      for (int i = 0; i < size; i++) {
        ids[at + i] = edgeId(run.edge(i));
      }
      edges.size += size;
    }

    int degree(int row) {
      if (!hop.takesOneDirection()) {
        return tx.degree(hop.lists(), row) - (hop.skipsLoops() ? loops(row) : 0);
      }
      int taken = 0;
      EdgeCursor list = cursor();
      for (list.seek(row); list.next(); ) {
        taken += takes(row, list) ? 1 : 0;
      }
      return taken;
    }

    private int loops(int row) {
      int loops = 0;
      EdgeCursor list = cursor();
      for (list.seekFrom(row, row); list.next() && list.neighbour() == row; ) {
        loops++;
      }
      return loops;
    }

    void between(int row, int other, LongList edges) {
      // A writer's cursor makes the next change to its list costly, and MERGE mostly finds nothing.
      if (tx instanceof WriteTx
          && (hop.outward() ? tx.findEdge(relation, row, other) : tx.findEdge(relation, other, row))
              == ReadTx.NONE) {
        return;
      }
      EdgeCursor list = cursor();
      for (list.seekFrom(row, other); list.next() && list.neighbour() == other; ) {
        if (takes(row, list)) {
          edges.add(edgeId(list.edge()));
        }
      }
    }

    private long edgeId(int row) {
      return relation.isSingle() ? tx.idOf(relation, row) : Ids.of(edgeTable, row);
    }

    private boolean takes(int row, EdgeCursor entry) {
      if (takesAll) {
        return true;
      }
      if (hop.skipsLoops()) {
        return entry.neighbour() != row;
      }
      return row
          == (hop.outward()
              ? tx.source(relation, entry.edge())
              : tx.target(relation, entry.edge()));
    }

    private EdgeCursor cursor() {
      if (cursor == null) {
        cursor = tx.cursor(hop.lists());
      }
      return cursor;
    }
  }
}
