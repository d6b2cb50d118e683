package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Prim;
import org.kithdb.internal.algorithm.Ranking;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/** The lightest edges that join each set of connected nodes, whichever way they point. */
public record SpanningTree(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.WEIGHT) @Nullable String weight,
    @Description("Whether to take the heaviest instead; by default, false.")
        @Nullable Boolean maximum,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node, and the tree's edge to its parent.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param parentNodeId its parent's id, or null at the root of a tree
   * @param weight that edge's weight, or 0 at a root
   */
  public record Row(
      String label,
      @Nullable Object key,
      @NodeId long nodeId,
      @NodeId @Nullable Long parentNodeId,
      double weight) {}

  /** Checks the parameters. */
  public SpanningTree {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static SpanningTree of(String... labels) {
    return new SpanningTree(List.of(labels), null, null, null, null);
  }

  /** Takes only the edges of these types. */
  public SpanningTree along(String... types) {
    return new SpanningTree(label, List.of(types), weight, maximum, limit);
  }

  /** Takes each edge's weight from a property. */
  public SpanningTree weight(String property) {
    return new SpanningTree(label, edge, property, maximum, limit);
  }

  /** Takes the heaviest edges instead. */
  public SpanningTree maximum(boolean heaviest) {
    return new SpanningTree(label, edge, weight, heaviest, limit);
  }

  /** Returns only the first rows. */
  public SpanningTree limit(int rows) {
    return new SpanningTree(label, edge, weight, maximum, rows);
  }

  /** Returns the nodes tree by tree, each after its parent. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Selection nodes = graph.selection;
    var forest = new Prim(graph, weight, requireNonNullElse(maximum, false));
    return Ranking.first(forest.order, forest.order.length, limit)
        .mapToObj(
            n ->
                new Row(
                    nodes.label(n),
                    nodes.key(n),
                    nodes.id(n),
                    forest.parents[n] == ReadTx.NONE ? null : nodes.id(forest.parents[n]),
                    forest.weight(n)))
        .toList();
  }
}
