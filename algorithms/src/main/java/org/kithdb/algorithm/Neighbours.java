package org.kithdb.algorithm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.NeighbourhoodSearch;
import org.kithdb.internal.algorithm.NodeNames;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.TreeEdge;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/** The nodes within some edges of one node, each once, and without that node itself. */
public record Neighbours(
    @Description(
            "A label of the node to start from, needed only if its key belongs to several"
                + " labels; by default, any.")
        @Nullable String label,
    @Description(
            "The key of the node to start from, as text; there is no default, so give this"
                + " or nodeId.")
        @Nullable String key,
    @Description("The id of the node to start from; by default, its key finds it.") @NodeId
        @Nullable Long nodeId,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.DIRECTION_BOTH) @Nullable Direction direction,
    @Description("How many edges away to look; by default, 1.") @Nullable Integer depth,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node, and the edge by which it was first reached.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param depth how many edges away it is
   * @param edge the edge's type
   * @param direction {@code OUT} if the edge points to this node, {@code IN} if away from it, and
   *     {@code BOTH} if it is undirected
   * @param fromNodeId the id of the node at the edge's other end
   */
  public record Row(
      String label,
      @Nullable Object key,
      @NodeId long nodeId,
      int depth,
      String edge,
      Direction direction,
      @NodeId long fromNodeId) {}

  /** Checks the parameters. */
  public Neighbours {
    edge = Checks.copy(edge);
    Checks.oneOf("key", key, "nodeId", nodeId);
    Checks.positive("depth", depth);
    Checks.positive("limit", limit);
  }

  /** Starts from the node with this label and key. */
  public static Neighbours of(String label, Object key) {
    return new Neighbours(label, key.toString(), null, null, null, null, null);
  }

  /** Starts from the node that Kith gave this id. */
  public static Neighbours ofNodeId(long nodeId) {
    return new Neighbours(null, null, nodeId, null, null, null, null);
  }

  /** Takes only the edges of these types. */
  public Neighbours along(String... types) {
    return new Neighbours(label, key, nodeId, List.of(types), direction, depth, limit);
  }

  /** Sets which way to follow edges. */
  public Neighbours direction(Direction way) {
    return new Neighbours(label, key, nodeId, edge, way, depth, limit);
  }

  /** Sets how many edges away to look. */
  public Neighbours depth(int edges) {
    return new Neighbours(label, key, nodeId, edge, direction, edges, limit);
  }

  /** Returns only the first rows. */
  public Neighbours limit(int rows) {
    return new Neighbours(label, key, nodeId, edge, direction, depth, rows);
  }

  /** Returns the nodes, nearest first. */
  public List<Row> run(ReadTx tx) {
    Selection graph = Selection.along(tx, edge);
    List<TreeEdge> steps =
        NeighbourhoodSearch.around(
            graph,
            NodeNames.find(graph, label, key, nodeId),
            direction == null ? Direction.BOTH : direction,
            depth == null ? 1 : depth,
            limit == null ? Integer.MAX_VALUE : limit);
    return steps.stream().map(step -> row(graph, step)).toList();
  }

  private static Row row(Selection graph, TreeEdge step) {
    int node = step.to();
    return new Row(
        graph.label(node),
        graph.key(node),
        graph.id(node),
        (int) step.distance(),
        step.edge(),
        step.direction(),
        graph.id(step.from()));
  }
}
