package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Groups;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.internal.algorithm.SynchronousLabels;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * Communities as LDBC Graphalytics defines them. Each node starts with its key as its label. In
 * each round all nodes take the commonest label of their neighbours at once, and the least of those
 * that tie. Each edge is a vote at both its ends.
 */
public record LabelRounds(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description("How many rounds to take; by default, 10.") @Nullable Integer rounds,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node and its community.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param community the id of the node whose label it has
   * @param communityKey that node's key
   * @param size the number of nodes in the community
   */
  public record Row(
      String label,
      @Nullable Object key,
      @NodeId long nodeId,
      long community,
      @Nullable Object communityKey,
      int size) {}

  /** Checks the parameters. */
  public LabelRounds {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("rounds", rounds);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static LabelRounds of(String... labels) {
    return new LabelRounds(List.of(labels), null, null, null);
  }

  /** Takes only the edges of these types. */
  public LabelRounds along(String... types) {
    return new LabelRounds(label, List.of(types), rounds, limit);
  }

  /** Sets the number of rounds. */
  public LabelRounds rounds(int count) {
    return new LabelRounds(label, edge, count, limit);
  }

  /** Returns only the first rows. */
  public LabelRounds limit(int rows) {
    return new LabelRounds(label, edge, rounds, rows);
  }

  /** Votes on all cores, and returns the nodes community by community, largest first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Selection nodes = graph.selection;
    int[] origins = SynchronousLabels.origins(graph, requireNonNullElse(rounds, 10));
    var groups = new Groups(graph, origins);
    return groups
        .nodes(limit)
        .mapToObj(
            n ->
                new Row(
                    nodes.label(n),
                    nodes.key(n),
                    nodes.id(n),
                    nodes.id(origins[n]),
                    nodes.key(origins[n]),
                    groups.size(n)))
        .toList();
  }
}
