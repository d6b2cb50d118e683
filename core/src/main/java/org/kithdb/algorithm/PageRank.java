package org.kithdb.algorithm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.PowerIteration;
import org.kithdb.internal.algorithm.Ranking;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;

/**
 * The share of time that a random walk spends at each node. It follows edges forwards, and
 * undirected ones both ways; parallel edges and loops each count.
 *
 * @param label the labels of the nodes to take; by default, all that bear the labels of a node that
 *     {@code edge} touches
 * @param edge the types of the edges to take; by default, all
 * @param damping the chance of following an edge rather than jumping anywhere, up to 0.99; by
 *     default, 0.85
 * @param limit the most rows to return; by default, all
 */
public record PageRank(
    @Nullable List<String> label,
    @Nullable List<String> edge,
    @Nullable Double damping,
    @Nullable Integer limit) {
  /**
   * A node and its rank.
   *
   * @param label the node's first label, or the empty string
   * @param key its primary key, or null if none of its labels has one
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param rank its share; those of all nodes add up to 1
   */
  public record Row(String label, @Nullable Object key, long nodeId, double rank) {}

  /** Checks the parameters. */
  public PageRank {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
    if (damping != null && !(damping >= 0 && damping <= 0.99)) {
      throw new IllegalArgumentException("damping must be from 0 to 0.99, not " + damping + ".");
    }
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static PageRank of(String... labels) {
    return new PageRank(List.of(labels), null, null, null);
  }

  /** Takes only the edges of these types. */
  public PageRank along(String... types) {
    return new PageRank(label, List.of(types), damping, limit);
  }

  /** Sets the chance of following an edge. */
  public PageRank damping(double chance) {
    return new PageRank(label, edge, chance, limit);
  }

  /** Returns only the first rows. */
  public PageRank limit(int rows) {
    return new PageRank(label, edge, damping, rows);
  }

  /** Ranks the nodes on all cores, and returns them highest first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Selection nodes = graph.selection;
    double[] ranks = PowerIteration.ranks(graph, damping == null ? 0.85 : damping);
    // The bits of positive doubles are in the same order as their values.
    return Ranking.best(graph, n -> Double.doubleToLongBits(ranks[n]), limit)
        .mapToObj(n -> new Row(nodes.label(n), nodes.key(n), nodes.id(n), ranks[n]))
        .toList();
  }
}
