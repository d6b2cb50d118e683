package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Csr;
import org.kithdb.internal.algorithm.NodeNames;
import org.kithdb.internal.algorithm.Ranking;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.ShortestPathTree;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/** The distance from one node to each that it reaches, through nodes of any label. */
public record Distances(
    @Description(
            "A label of the first node, needed only if its key belongs to several labels;"
                + " by default, any.")
        @Nullable String label,
    @Description(Descriptions.FROM) @Nullable String from,
    @Description(Descriptions.FROM_NODE_ID) @NodeId @Nullable Long fromNodeId,
    @Description(Descriptions.WEIGHTED_EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.DIRECTION_OUT) @Nullable Direction direction,
    @Description(Descriptions.WEIGHT) @Nullable String weight,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node that the first one reaches.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param distance the edges, or their weight, on a shortest path to it
   */
  public record Row(String label, @Nullable Object key, @NodeId long nodeId, double distance) {}

  /** Checks the parameters. */
  public Distances {
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
    Checks.oneOf("from", from, "fromNodeId", fromNodeId);
  }

  /** Starts at the node that has this label and this key. */
  public static Distances from(String label, Object key) {
    return new Distances(label, key.toString(), null, null, null, null, null);
  }

  /** Starts at the node that Kith gave this id. */
  public static Distances fromNodeId(long id) {
    return new Distances(null, null, id, null, null, null, null);
  }

  /** Takes only the edges of these types. */
  public Distances along(String... types) {
    return new Distances(label, from, fromNodeId, List.of(types), direction, weight, limit);
  }

  /** Sets which way to follow edges. */
  public Distances direction(Direction way) {
    return new Distances(label, from, fromNodeId, edge, way, weight, limit);
  }

  /** Takes each edge's weight from a property. */
  public Distances weight(String property) {
    return new Distances(label, from, fromNodeId, edge, direction, property, limit);
  }

  /** Returns only the first rows. */
  public Distances limit(int rows) {
    return new Distances(label, from, fromNodeId, edge, direction, weight, rows);
  }

  /** Returns the nodes nearest first, from the first node itself. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.along(tx, edge, weight);
    Selection nodes = graph.selection;
    int first = NodeNames.find(nodes, label, from, fromNodeId);
    var tree =
        new ShortestPathTree(
            graph, Csr.of(graph, requireNonNullElse(direction, Direction.OUT), weight));
    tree.growFrom(first);
    return Ranking.first(tree.order, tree.reached(), limit)
        .mapToObj(n -> new Row(nodes.label(n), nodes.key(n), nodes.id(n), tree.distances[n]))
        .toList();
  }
}
