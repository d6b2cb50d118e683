package org.kithdb.algorithm;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Dijkstra;
import org.kithdb.internal.algorithm.NodeNames;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.TreeEdge;
import org.kithdb.internal.algorithm.Weights;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/** One path of fewest edges, or of least total weight. It may pass through nodes of any label. */
public record ShortestPath(
    @Description(Descriptions.LABEL_OF_ENDS) @Nullable String label,
    @Description(Descriptions.FROM) @Nullable String from,
    @Description(Descriptions.TO) @Nullable String to,
    @Description(Descriptions.TO_LABEL) @Nullable String toLabel,
    @Description(Descriptions.FROM_NODE_ID) @NodeId @Nullable Long fromNodeId,
    @Description(Descriptions.TO_NODE_ID) @NodeId @Nullable Long toNodeId,
    @Description(Descriptions.WEIGHTED_EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.DIRECTION_OUT) @Nullable Direction direction,
    @Description(
            "The property that holds each edge's cost, zero or more; by default, each costs"
                + " 1.")
        @Nullable String weight) {
  /**
   * A node of the path, and the edge that led to it.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param distance the edges, or their weight, from the first node to this one
   * @param edge the edge's type; null at the first node
   * @param direction as in {@link Neighbours.Row}; null at the first node
   */
  public record Row(
      String label,
      @Nullable Object key,
      @NodeId long nodeId,
      double distance,
      @Nullable String edge,
      @Nullable Direction direction) {}

  /** Checks the parameters. */
  public ShortestPath {
    edge = Checks.copy(edge);
    Checks.oneOf("from", from, "fromNodeId", fromNodeId);
    Checks.oneOf("to", to, "toNodeId", toNodeId);
  }

  /** Joins the nodes that have this label and these keys. */
  public static ShortestPath between(String label, Object from, Object to) {
    return new ShortestPath(
        label, from.toString(), to.toString(), null, null, null, null, null, null);
  }

  /** Joins the nodes that Kith gave these ids. */
  public static ShortestPath betweenNodeIds(long from, long to) {
    return new ShortestPath(null, null, null, null, from, to, null, null, null);
  }

  /** Takes only the edges of these types. */
  public ShortestPath along(String... types) {
    return new ShortestPath(
        label, from, to, toLabel, fromNodeId, toNodeId, List.of(types), direction, weight);
  }

  /** Sets which way to follow edges. */
  public ShortestPath direction(Direction way) {
    return new ShortestPath(label, from, to, toLabel, fromNodeId, toNodeId, edge, way, weight);
  }

  /** Takes each edge's cost from a property. */
  public ShortestPath weight(String property) {
    return new ShortestPath(
        label, from, to, toLabel, fromNodeId, toNodeId, edge, direction, property);
  }

  /** Returns the path's nodes in order, with both ends; or none, if there is no path. */
  public List<Row> run(ReadTx tx) {
    Selection graph = weight == null ? Selection.along(tx, edge) : Weights.along(tx, edge, weight);
    int first = NodeNames.find(graph, label, from, fromNodeId);
    int last = NodeNames.find(graph, toLabel == null ? label : toLabel, to, toNodeId);
    List<TreeEdge> steps =
        Dijkstra.between(graph, first, last, direction == null ? Direction.OUT : direction, weight);
    if (steps.isEmpty() && first != last) {
      return List.of();
    }
    return Stream.concat(
            Stream.of(row(graph, first, 0, null, null)),
            steps.stream().map(s -> row(graph, s.to(), s.distance(), s.edge(), s.direction())))
        .toList();
  }

  private static Row row(
      Selection graph, int node, double distance, @Nullable String edge, @Nullable Direction way) {
    return new Row(graph.label(node), graph.key(node), graph.id(node), distance, edge, way);
  }
}
