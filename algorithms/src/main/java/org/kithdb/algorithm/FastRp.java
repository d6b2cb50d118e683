package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Csr;
import org.kithdb.internal.algorithm.RandomProjection;
import org.kithdb.internal.algorithm.Ranking;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * A vector for each node, by fast random projection. Nodes with like surroundings get vectors at a
 * small angle.
 */
public record FastRp(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.DIRECTION_BOTH) @Nullable Direction direction,
    @Description(Descriptions.WEIGHT) @Nullable String weight,
    @Description("The length of each vector, up to 4,096; by default, 128.")
        @Nullable Integer dimensions,
    @Description(
            "How much the nodes count that are one edge away, two, and so on, for up to 100"
                + " rounds; by default, 0, 1 and 1.")
        @Nullable List<Double> roundWeights,
    @Description("Chooses the random start; by default, 0.") @Nullable Long seed,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node and its vector.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param embedding all zeros if it has no edge to follow
   */
  public record Row(
      String label, @Nullable Object key, @NodeId long nodeId, List<Double> embedding) {}

  /** Checks the parameters. */
  public FastRp {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    roundWeights = Checks.copy(roundWeights);
    Checks.positive("dimensions", dimensions);
    Checks.positive("limit", limit);
    Checks.atMost("dimensions", dimensions, 4096);
    if (roundWeights != null
        && (roundWeights.isEmpty()
            || roundWeights.size() > 100
            || !roundWeights.stream().allMatch(it -> Float.isFinite(it.floatValue())))) {
      throw new IllegalArgumentException("roundWeights must be from 1 to 100 finite numbers.");
    }
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static FastRp of(String... labels) {
    return new FastRp(List.of(labels), null, null, null, null, null, null, null);
  }

  /** Takes only the edges of these types. */
  public FastRp along(String... types) {
    return new FastRp(
        label, List.of(types), direction, weight, dimensions, roundWeights, seed, limit);
  }

  /** Sets which way to follow edges. */
  public FastRp direction(Direction way) {
    return new FastRp(label, edge, way, weight, dimensions, roundWeights, seed, limit);
  }

  /** Takes each edge's weight from a property. */
  public FastRp weight(String property) {
    return new FastRp(label, edge, direction, property, dimensions, roundWeights, seed, limit);
  }

  /** Sets the length of each vector. */
  public FastRp dimensions(int length) {
    return new FastRp(label, edge, direction, weight, length, roundWeights, seed, limit);
  }

  /** Sets how much the nodes at each distance count. */
  public FastRp roundWeights(Double... weights) {
    return new FastRp(label, edge, direction, weight, dimensions, List.of(weights), seed, limit);
  }

  /** Chooses the random start. */
  public FastRp seed(long number) {
    return new FastRp(label, edge, direction, weight, dimensions, roundWeights, number, limit);
  }

  /** Returns only the first rows. */
  public FastRp limit(int rows) {
    return new FastRp(label, edge, direction, weight, dimensions, roundWeights, seed, rows);
  }

  /** Projects on all cores, and returns the nodes in the order in which they are stored. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Selection nodes = graph.selection;
    var vectors =
        new RandomProjection(
            graph,
            Csr.of(graph, requireNonNullElse(direction, Direction.BOTH), weight),
            requireNonNullElse(dimensions, 128),
            requireNonNullElse(roundWeights, List.of(0.0, 1.0, 1.0)),
            requireNonNullElse(seed, 0L));
    return Ranking.best(graph, _ -> 0, limit)
        .mapToObj(n -> new Row(nodes.label(n), nodes.key(n), nodes.id(n), vectors.of(n)))
        .toList();
  }
}
