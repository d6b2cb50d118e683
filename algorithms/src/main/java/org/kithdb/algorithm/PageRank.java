package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.NodeNames;
import org.kithdb.internal.algorithm.PowerIteration;
import org.kithdb.internal.algorithm.Ranking;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * The share of time that a random walk spends at each node. It follows edges forwards, and
 * undirected ones both ways; parallel edges and loops each count.
 */
public record PageRank(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(
            "The chance of following an edge rather than jumping, up to 0.99; by default,"
                + " 0.85.")
        @Nullable Double damping,
    @Description(Descriptions.LIMIT) @Nullable Integer limit,
    @Description(
            "The property in proportion to which the walk chooses an edge; by default, all"
                + " alike.")
        @Nullable String weight,
    @Description(
            "The keys of the nodes to which the walk jumps, for a personalised rank; by"
                + " default, any node.")
        @Nullable List<String> from,
    @Description("The ids of further nodes to which the walk jumps; by default, none.") @NodeId
        @Nullable List<Long> fromNodeIds,
    @Description(
            "How many rounds to take, as LDBC Graphalytics does; by default, until the"
                + " ranks settle.")
        @Nullable Integer rounds) {
  /**
   * A node and its rank.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param rank its share; those of all nodes add up to 1
   */
  public record Row(String label, @Nullable Object key, @NodeId long nodeId, double rank) {}

  /** Checks the parameters. */
  public PageRank {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    from = Checks.copy(from);
    fromNodeIds = Checks.copy(fromNodeIds);
    Checks.positive("limit", limit);
    Checks.positive("rounds", rounds);
    if (damping != null && !(damping >= 0 && damping <= 0.99)) {
      throw new IllegalArgumentException("damping must be from 0 to 0.99, not " + damping + ".");
    }
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static PageRank of(String... labels) {
    return new PageRank(List.of(labels), null, null, null, null, null, null, null);
  }

  /** Takes only the edges of these types. */
  public PageRank along(String... types) {
    return new PageRank(label, List.of(types), damping, limit, weight, from, fromNodeIds, rounds);
  }

  /** Sets the chance of following an edge. */
  public PageRank damping(double chance) {
    return new PageRank(label, edge, chance, limit, weight, from, fromNodeIds, rounds);
  }

  /** Returns only the first rows. */
  public PageRank limit(int rows) {
    return new PageRank(label, edge, damping, rows, weight, from, fromNodeIds, rounds);
  }

  /** Takes each edge's weight from a property. */
  public PageRank weight(String property) {
    return new PageRank(label, edge, damping, limit, property, from, fromNodeIds, rounds);
  }

  /** Jumps only to the nodes that have these keys. */
  public PageRank from(Object... keys) {
    return new PageRank(
        label,
        edge,
        damping,
        limit,
        weight,
        Stream.of(keys).map(Object::toString).toList(),
        fromNodeIds,
        rounds);
  }

  /** Jumps only to the nodes that Kith gave these ids. */
  public PageRank fromNodeIds(Long... ids) {
    return new PageRank(label, edge, damping, limit, weight, from, List.of(ids), rounds);
  }

  /** Takes a fixed number of rounds. */
  public PageRank rounds(int count) {
    return new PageRank(label, edge, damping, limit, weight, from, fromNodeIds, count);
  }

  /** Ranks the nodes on all cores, and returns them highest first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Selection nodes = graph.selection;
    int[] sources =
        NodeNames.members(
            graph,
            label,
            requireNonNullElse(from, List.of()),
            requireNonNullElse(fromNodeIds, List.of()));
    double[] ranks =
        PowerIteration.ranks(graph, requireNonNullElse(damping, 0.85), weight, sources, rounds);
    return Ranking.best(graph, ranks, limit)
        .mapToObj(n -> new Row(nodes.label(n), nodes.key(n), nodes.id(n), ranks[n]))
        .toList();
  }
}
