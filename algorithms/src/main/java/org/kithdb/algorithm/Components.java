package org.kithdb.algorithm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Groups;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.internal.algorithm.UnionFind;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/** The sets of nodes that paths join, whichever way the edges point. */
public record Components(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node and its component.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param component the id of the component's first node
   * @param size the number of nodes in the component
   */
  public record Row(
      String label, @Nullable Object key, @NodeId long nodeId, long component, int size) {}

  /** Checks the parameters. */
  public Components {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static Components of(String... labels) {
    return new Components(List.of(labels), null, null);
  }

  /** Takes only the edges of these types. */
  public Components along(String... types) {
    return new Components(label, List.of(types), limit);
  }

  /** Returns only the first rows. */
  public Components limit(int rows) {
    return new Components(label, edge, rows);
  }

  /** Groups the nodes on all cores, and returns them component by component, largest first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Groups groups = UnionFind.components(graph);
    return groups.rows(limit, Row::new);
  }
}
