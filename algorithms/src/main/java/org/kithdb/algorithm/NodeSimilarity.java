package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.SharedNeighbours;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * Each node's most similar others, by the neighbours that they share. Loops and parallel edges are
 * ignored.
 */
public record NodeSimilarity(
    @Description(
            "The labels of the nodes to compare, whose neighbours may have any; by default,"
                + " all.")
        @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.DIRECTION_OUT) @Nullable Direction direction,
    @Description("How to compare two sets of neighbours; by default, Jaccard.")
        @Nullable Metric metric,
    @Description("The most others to give for each node; by default, 10.") @Nullable Integer top,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /** What the number of shared neighbours is divided by. */
  public enum Metric {
    /** The number of neighbours that either has. */
    JACCARD,
    /** The lesser of their numbers of neighbours. */
    OVERLAP,
    /** The geometric mean of their numbers of neighbours. */
    COSINE
  }

  /**
   * A node, and another that shares a neighbour with it.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param score their similarity, up to 1
   * @param otherKey the other node's key
   * @param otherNodeId the other node's id
   */
  public record Row(
      String label,
      @Nullable Object key,
      @NodeId long nodeId,
      double score,
      @Nullable Object otherKey,
      @NodeId long otherNodeId) {}

  /** Checks the parameters. */
  public NodeSimilarity {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("top", top);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static NodeSimilarity of(String... labels) {
    return new NodeSimilarity(List.of(labels), null, null, null, null, null);
  }

  /** Takes only the edges of these types. */
  public NodeSimilarity along(String... types) {
    return new NodeSimilarity(label, List.of(types), direction, metric, top, limit);
  }

  /** Sets which way to follow edges. */
  public NodeSimilarity direction(Direction way) {
    return new NodeSimilarity(label, edge, way, metric, top, limit);
  }

  /** Sets how two sets of neighbours are compared. */
  public NodeSimilarity metric(Metric measure) {
    return new NodeSimilarity(label, edge, direction, measure, top, limit);
  }

  /** Sets the most others to give for each node. */
  public NodeSimilarity top(int others) {
    return new NodeSimilarity(label, edge, direction, metric, others, limit);
  }

  /** Returns only the first rows. */
  public NodeSimilarity limit(int rows) {
    return new NodeSimilarity(label, edge, direction, metric, top, rows);
  }

  /** Compares on all cores, and returns the most similar pairs first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.along(tx, edge, null);
    Selection nodes = graph.selection;
    SharedNeighbours.Measure measure =
        switch (requireNonNullElse(metric, Metric.JACCARD)) {
          case JACCARD -> (shared, a, b) -> shared / (a - shared + b);
          case OVERLAP -> (shared, a, b) -> shared / Math.min(a, b);
          case COSINE -> (shared, a, b) -> shared / Math.sqrt((double) a * b);
        };
    return SharedNeighbours.best(
            graph,
            graph.bearers(label),
            requireNonNullElse(direction, Direction.OUT),
            measure,
            requireNonNullElse(top, 10),
            requireNonNullElse(limit, Integer.MAX_VALUE))
        .stream()
        .map(
            pair ->
                new Row(
                    nodes.label(pair.node()),
                    nodes.key(pair.node()),
                    nodes.id(pair.node()),
                    pair.score(),
                    nodes.key(pair.other()),
                    nodes.id(pair.other())))
        .toList();
  }
}
