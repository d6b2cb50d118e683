package org.kithdb.algorithm;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.algorithm.Groups;
import org.kithdb.internal.algorithm.Modularity;
import org.kithdb.internal.algorithm.Subgraph;
import org.kithdb.procedure.Description;
import org.kithdb.procedure.NodeId;

/**
 * Communities of high modularity, by the Louvain method. Edges count whichever way they point, and
 * parallel ones add up.
 */
public record Louvain(
    @Description(Descriptions.LABELS) @Nullable List<String> label,
    @Description(Descriptions.EDGE_TYPES) @Nullable List<String> edge,
    @Description(Descriptions.WEIGHT) @Nullable String weight,
    @Description(Descriptions.RESOLUTION) @Nullable Double resolution,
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
  public Louvain {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
    Checks.positive("resolution", resolution);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static Louvain of(String... labels) {
    return new Louvain(List.of(labels), null, null, null, null);
  }

  /** Takes only the edges of these types. */
  public Louvain along(String... types) {
    return new Louvain(label, List.of(types), weight, resolution, limit);
  }

  /** Takes each edge's weight from a property. */
  public Louvain weight(String property) {
    return new Louvain(label, edge, property, resolution, limit);
  }

  /** Sets how small the communities are. */
  public Louvain resolution(double factor) {
    return new Louvain(label, edge, weight, factor, limit);
  }

  /** Returns only the first rows. */
  public Louvain limit(int rows) {
    return new Louvain(label, edge, weight, resolution, rows);
  }

  /** Returns the nodes community by community, largest first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Groups groups = Modularity.louvain(graph, weight, requireNonNullElse(resolution, 1.0));
    return groups.rows(limit, Row::new);
  }
}
