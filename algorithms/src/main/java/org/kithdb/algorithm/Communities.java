package org.kithdb.algorithm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Groups;
import org.kithdb.internal.algorithm.LabelPropagation;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * Densely linked sets of nodes, found by label propagation: each node joins the community that most
 * of its neighbours are in, until none would move. Directions, loops and parallel edges are
 * ignored.
 */
public record Communities(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node and its community.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param community the id of the community's first node
   * @param size the number of nodes in the community
   */
  public record Row(
      String label, @Nullable Object key, @NodeId long nodeId, long community, int size) {}

  /** Checks the parameters. */
  public Communities {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static Communities of(String... labels) {
    return new Communities(List.of(labels), null, null);
  }

  /** Takes only the edges of these types. */
  public Communities along(String... types) {
    return new Communities(label, List.of(types), limit);
  }

  /** Returns only the first rows. */
  public Communities limit(int rows) {
    return new Communities(label, edge, rows);
  }

  /** Groups the nodes on all cores, and returns them community by community, largest first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Groups groups = LabelPropagation.communities(graph);
    return groups.rows(limit, Row::new);
  }
}
