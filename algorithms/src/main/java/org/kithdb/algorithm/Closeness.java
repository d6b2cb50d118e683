package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Farness;
import org.kithdb.internal.algorithm.Ranking;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * How near each node is to those that reach it: one over their mean distance, times their share of
 * all other nodes.
 */
public record Closeness(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.DIRECTION_OUT) @Nullable Direction direction,
    @Description(Descriptions.WEIGHT) @Nullable String weight,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node and its closeness.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param score 0 if no other node reaches it
   */
  public record Row(String label, @Nullable Object key, @NodeId long nodeId, double score) {}

  /** Checks the parameters. */
  public Closeness {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static Closeness of(String... labels) {
    return new Closeness(List.of(labels), null, null, null, null);
  }

  /** Takes only the edges of these types. */
  public Closeness along(String... types) {
    return new Closeness(label, List.of(types), direction, weight, limit);
  }

  /** Sets which way to follow edges. */
  public Closeness direction(Direction way) {
    return new Closeness(label, edge, way, weight, limit);
  }

  /** Takes each edge's weight from a property. */
  public Closeness weight(String property) {
    return new Closeness(label, edge, direction, property, limit);
  }

  /** Returns only the first rows. */
  public Closeness limit(int rows) {
    return new Closeness(label, edge, direction, weight, rows);
  }

  /** Searches on all cores, and returns the nodes highest first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Selection nodes = graph.selection;
    double[] scores =
        Farness.closeness(graph, requireNonNullElse(direction, Direction.OUT), weight);
    return Ranking.best(graph, scores, limit)
        .mapToObj(n -> new Row(nodes.label(n), nodes.key(n), nodes.id(n), scores[n]))
        .toList();
  }
}
