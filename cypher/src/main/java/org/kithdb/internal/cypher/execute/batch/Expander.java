package org.kithdb.internal.cypher.execute.batch;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.plan.Hop;
import org.kithdb.internal.cypher.plan.HopSet;
import org.kithdb.internal.cypher.runtime.LongList;

/** Lists the edges that a hop set offers at a node. */
public final class Expander {
  static final int LEAST_PREFETCHED = 4;
  private static final int MOST_HOPS_PREFETCHED = 4;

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

    public Expander open(Graph graph) {
      return new Expander(this, graph);
    }
  }

  private final int[][] byTable;
  private final List<Hop> hops;
  private final Graph graph;
  private final @Nullable HopCursor[] cursors;
  private final @Nullable SharedCursor shared;

  private Expander(Plan plan, Graph graph) {
    byTable = plan.byTable;
    cursors = new HopCursor[plan.hops.size()];
    hops = plan.hops;
    this.graph = graph;
    shared = plan.shared == null ? null : new SharedCursor(plan.shared, graph.tx);
  }

  private HopCursor cursor(int hop) {
    HopCursor cursor = cursors[hop];
    if (cursor == null) {
      cursor = new HopCursor(hops.get(hop), graph);
      cursors[hop] = cursor;
    }
    return cursor;
  }

  /** Its hop, if it has no other and takes every edge of it. */
  @Nullable HopCursor onlyHop() {
    return shared == null && hops.size() == 1 && cursor(0).takesAll ? cursor(0) : null;
  }

  /** Brings the lists of some nodes into the cache, all at once. */
  void prefetch(long[] nodes, int count) {
    if (count >= LEAST_PREFETCHED && hops.size() <= MOST_HOPS_PREFETCHED) {
      for (int hop = 0; hop < cursors.length; hop++) {
        cursor(hop).prefetch(nodes, count);
      }
    }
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
}
