package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Brandes;
import org.kithdb.internal.algorithm.Ranking;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * How many shortest paths between other nodes pass through each node. Paths that tie share their
 * pair, and with {@link Direction#BOTH} a pair counts once. Of parallel edges only the lightest
 * counts.
 */
public record Betweenness(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.DIRECTION_OUT) @Nullable Direction direction,
    @Description("The property that holds each edge's length, above zero; by default, each is 1.")
        @Nullable String weight,
    @Description("How many nodes to search from, for an estimate; by default, all.")
        @Nullable Integer samples,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node and its betweenness.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param score the sum of its shares of all pairs
   */
  public record Row(String label, @Nullable Object key, @NodeId long nodeId, double score) {}

  /** Checks the parameters. */
  public Betweenness {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("samples", samples);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static Betweenness of(String... labels) {
    return new Betweenness(List.of(labels), null, null, null, null, null);
  }

  /** Takes only the edges of these types. */
  public Betweenness along(String... types) {
    return new Betweenness(label, List.of(types), direction, weight, samples, limit);
  }

  /** Sets which way to follow edges. */
  public Betweenness direction(Direction way) {
    return new Betweenness(label, edge, way, weight, samples, limit);
  }

  /** Takes each edge's weight from a property. */
  public Betweenness weight(String property) {
    return new Betweenness(label, edge, direction, property, samples, limit);
  }

  /** Estimates the scores from a fixed sample of the nodes. */
  public Betweenness samples(int sources) {
    return new Betweenness(label, edge, direction, weight, sources, limit);
  }

  /** Returns only the first rows. */
  public Betweenness limit(int rows) {
    return new Betweenness(label, edge, direction, weight, samples, rows);
  }

  /** Searches on all cores, and returns the nodes highest first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Selection nodes = graph.selection;
    double[] scores =
        Brandes.scores(graph, requireNonNullElse(direction, Direction.OUT), weight, samples);
    return Ranking.best(graph, scores, limit)
        .mapToObj(n -> new Row(nodes.label(n), nodes.key(n), nodes.id(n), scores[n]))
        .toList();
  }
}
