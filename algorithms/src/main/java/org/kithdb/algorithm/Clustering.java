package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Ranking;
import org.kithdb.internal.algorithm.Selection;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.internal.algorithm.TriangleCount;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * The share of the possible links between each node's neighbours that exist. Loops and parallel
 * edges are ignored.
 */
public record Clustering(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(
            "Whether two neighbours can be linked in each direction, as in LDBC"
                + " Graphalytics; by default, false.")
        @Nullable Boolean directed,
    @Description(Descriptions.LIMIT) @Nullable Integer limit) {
  /**
   * A node and its local clustering coefficient.
   *
   * @param label the node's first label, or the empty string
   * @param key the key or the name by which it is known, or null
   * @param nodeId the {@linkplain org.kithdb.Entity#id id} that Kith gave it
   * @param coefficient from 0 to 1, and 0 if it has fewer than two neighbours
   */
  public record Row(String label, @Nullable Object key, @NodeId long nodeId, double coefficient) {}

  /** Checks the parameters. */
  public Clustering {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static Clustering of(String... labels) {
    return new Clustering(List.of(labels), null, null, null);
  }

  /** Takes only the edges of these types. */
  public Clustering along(String... types) {
    return new Clustering(label, List.of(types), directed, limit);
  }

  /** Counts each direction between two neighbours as a link of its own. */
  public Clustering directed(boolean each) {
    return new Clustering(label, edge, each, limit);
  }

  /** Returns only the first rows. */
  public Clustering limit(int rows) {
    return new Clustering(label, edge, directed, rows);
  }

  /** Counts on all cores, and returns the nodes highest first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Selection nodes = graph.selection;
    double[] shares = TriangleCount.coefficients(graph, requireNonNullElse(directed, false));
    return Ranking.best(graph, shares, limit)
        .mapToObj(n -> new Row(nodes.label(n), nodes.key(n), nodes.id(n), shares[n]))
        .toList();
  }
}
