package org.kithdb.algorithm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Peeling;
import org.kithdb.internal.algorithm.Ranking;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * The greatest k for which each node is among some that all have k neighbours there. Directions,
 * loops and parallel edges are ignored.
 */
public record CoreNumbers(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node and its core.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param core its core number
   */
  public record Row(String label, @Nullable Object key, @NodeId long nodeId, int core) {}

  /** Checks the parameters. */
  public CoreNumbers {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static CoreNumbers of(String... labels) {
    return new CoreNumbers(List.of(labels), null, null);
  }

  /** Takes only the edges of these types. */
  public CoreNumbers along(String... types) {
    return new CoreNumbers(label, List.of(types), limit);
  }

  /** Returns only the first rows. */
  public CoreNumbers limit(int rows) {
    return new CoreNumbers(label, edge, rows);
  }

  /** Returns the nodes of the innermost core first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Selection nodes = graph.selection;
    int[] cores = Peeling.cores(graph);
    return Ranking.best(graph, n -> cores[n], limit)
        .mapToObj(n -> new Row(nodes.label(n), nodes.key(n), nodes.id(n), cores[n]))
        .toList();
  }
}
