package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Kahn;
import org.kithdb.internal.algorithm.Ranking;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * An order in which every edge leads to a later node. A cycle is an error that names one of its
 * nodes.
 */
public record TopologicalOrder(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.DIRECTION_OUT) @Nullable Direction direction,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node and its depth.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param depth the number of edges on the longest path to it
   */
  public record Row(String label, @Nullable Object key, @NodeId long nodeId, int depth) {}

  /** Checks the parameters. */
  public TopologicalOrder {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static TopologicalOrder of(String... labels) {
    return new TopologicalOrder(List.of(labels), null, null, null);
  }

  /** Takes only the edges of these types. */
  public TopologicalOrder along(String... types) {
    return new TopologicalOrder(label, List.of(types), direction, limit);
  }

  /** Sets which way to follow edges. */
  public TopologicalOrder direction(Direction way) {
    return new TopologicalOrder(label, edge, way, limit);
  }

  /** Returns only the first rows. */
  public TopologicalOrder limit(int rows) {
    return new TopologicalOrder(label, edge, direction, rows);
  }

  /** Returns the nodes by depth. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Selection nodes = graph.selection;
    int[] depths = Kahn.depths(graph, requireNonNullElse(direction, Direction.OUT));
    return Ranking.best(graph, n -> -depths[n], limit)
        .mapToObj(n -> new Row(nodes.label(n), nodes.key(n), nodes.id(n), depths[n]))
        .toList();
  }
}
