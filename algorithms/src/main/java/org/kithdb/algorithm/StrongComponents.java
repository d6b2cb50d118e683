package org.kithdb.algorithm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Groups;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.internal.algorithm.Tarjan;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/** The sets of nodes in which a path leads from each to every other. */
public record StrongComponents(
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
  public StrongComponents {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static StrongComponents of(String... labels) {
    return new StrongComponents(List.of(labels), null, null);
  }

  /** Takes only the edges of these types. */
  public StrongComponents along(String... types) {
    return new StrongComponents(label, List.of(types), limit);
  }

  /** Returns only the first rows. */
  public StrongComponents limit(int rows) {
    return new StrongComponents(label, edge, rows);
  }

  /** Returns the nodes component by component, largest first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Groups groups = Tarjan.components(graph);
    return groups.rows(limit, Row::new);
  }
}
