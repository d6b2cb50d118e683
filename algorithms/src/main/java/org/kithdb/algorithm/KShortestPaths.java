package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Csr;
import org.kithdb.internal.algorithm.NodeNames;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.internal.algorithm.Yen;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * The shortest few paths between two nodes that repeat no node. Of parallel edges only the lightest
 * counts.
 */
public record KShortestPaths(
    @Description(Descriptions.LABEL_OF_ENDS) @Nullable String label,
    @Description(Descriptions.FROM) @Nullable String from,
    @Description(Descriptions.TO) @Nullable String to,
    @Description(Descriptions.TO_LABEL) @Nullable String toLabel,
    @Description(Descriptions.FROM_NODE_ID) @NodeId @Nullable Long fromNodeId,
    @Description(Descriptions.TO_NODE_ID) @NodeId @Nullable Long toNodeId,
    @Description("The most paths to find, up to 10,000; by default, 3.") @Nullable Integer k,
    @Description(Descriptions.WEIGHTED_EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.DIRECTION_OUT) @Nullable Direction direction,
    @Description(Descriptions.WEIGHT) @Nullable String weight) {
  /**
   * A node of a path.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param path the path's rank, from 1
   * @param distance the edges, or their weight, from the first node to this one
   */
  public record Row(
      String label, @Nullable Object key, @NodeId long nodeId, int path, double distance) {}

  /** Checks the parameters. */
  public KShortestPaths {
    edge = Checks.copy(edge);
    Checks.positive("k", k);
    Checks.atMost("k", k, 10_000);
    Checks.oneOf("from", from, "fromNodeId", fromNodeId);
    Checks.oneOf("to", to, "toNodeId", toNodeId);
  }

  /** Joins the nodes that have this label and these keys. */
  public static KShortestPaths between(String label, Object from, Object to) {
    return new KShortestPaths(
        label, from.toString(), to.toString(), null, null, null, null, null, null, null);
  }

  /** Joins the nodes that Kith gave these ids. */
  public static KShortestPaths betweenNodeIds(long from, long to) {
    return new KShortestPaths(null, null, null, null, from, to, null, null, null, null);
  }

  /** Sets the most paths to find. */
  public KShortestPaths k(int paths) {
    return new KShortestPaths(
        label, from, to, toLabel, fromNodeId, toNodeId, paths, edge, direction, weight);
  }

  /** Takes only the edges of these types. */
  public KShortestPaths along(String... types) {
    return new KShortestPaths(
        label, from, to, toLabel, fromNodeId, toNodeId, k, List.of(types), direction, weight);
  }

  /** Sets which way to follow edges. */
  public KShortestPaths direction(Direction way) {
    return new KShortestPaths(label, from, to, toLabel, fromNodeId, toNodeId, k, edge, way, weight);
  }

  /** Takes each edge's weight from a property. */
  public KShortestPaths weight(String property) {
    return new KShortestPaths(
        label, from, to, toLabel, fromNodeId, toNodeId, k, edge, direction, property);
  }

  /** Returns the paths shortest first, each with its nodes in order. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.along(tx, edge, weight);
    Selection nodes = graph.selection;
    int first = NodeNames.find(nodes, label, from, fromNodeId);
    int last = NodeNames.find(nodes, toLabel == null ? label : toLabel, to, toNodeId);
    Csr edges = Csr.simple(graph, requireNonNullElse(direction, Direction.OUT), weight);
    var rows = new ArrayList<Row>();
    int path = 0;
    for (Yen.Route route : Yen.between(graph, edges, first, last, requireNonNullElse(k, 3))) {
      path++;
      for (int i = 0; i < route.nodes().length; i++) {
        int n = route.nodes()[i];
        rows.add(new Row(nodes.label(n), nodes.key(n), nodes.id(n), path, route.distances()[i]));
      }
    }
    return List.copyOf(rows);
  }
}
