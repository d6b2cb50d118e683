package org.kithdb.algorithm;

import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Ranking;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.internal.algorithm.TriangleCount;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * How many pairs of each node's neighbours are neighbours themselves. Directions, loops and
 * parallel edges are ignored.
 */
public record Triangles(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node and its triangles.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param triangles how many it is a corner of; the sum over all nodes is three times the graph's
   */
  public record Row(String label, @Nullable Object key, @NodeId long nodeId, long triangles) {}

  /** Checks the parameters. */
  public Triangles {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static Triangles of(String... labels) {
    return new Triangles(List.of(labels), null, null);
  }

  /** Takes only the edges of these types. */
  public Triangles along(String... types) {
    return new Triangles(label, List.of(types), limit);
  }

  /** Returns only the first rows. */
  public Triangles limit(int rows) {
    return new Triangles(label, edge, rows);
  }

  /** Counts on all cores, and returns the nodes with most triangles first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Selection nodes = graph.selection;
    AtomicLongArray counts = TriangleCount.byNode(graph);
    return Ranking.best(graph, counts::get, limit)
        .mapToObj(n -> new Row(nodes.label(n), nodes.key(n), nodes.id(n), counts.get(n)))
        .toList();
  }
}
