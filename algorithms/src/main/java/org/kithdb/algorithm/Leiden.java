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
 * Communities of high modularity that are each connected, by the Leiden method. Edges count
 * whichever way they point, and parallel ones add up.
 */
public record Leiden(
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
  public Leiden {
    label = Checks.copy(label);
    edge = Checks.copy(edge);
    Checks.positive("limit", limit);
    Checks.positive("resolution", resolution);
  }

  /** Runs on the nodes that bear any of these labels, or on all if none is given. */
  public static Leiden of(String... labels) {
    return new Leiden(List.of(labels), null, null, null, null);
  }

  /** Takes only the edges of these types. */
  public Leiden along(String... types) {
    return new Leiden(label, List.of(types), weight, resolution, limit);
  }

  /** Takes each edge's weight from a property. */
  public Leiden weight(String property) {
    return new Leiden(label, edge, property, resolution, limit);
  }

  /** Sets how small the communities are. */
  public Leiden resolution(double factor) {
    return new Leiden(label, edge, weight, factor, limit);
  }

  /** Returns only the first rows. */
  public Leiden limit(int rows) {
    return new Leiden(label, edge, weight, resolution, rows);
  }

  /** Returns the nodes community by community, largest first. */
  public List<Row> run(ReadTx tx) {
    Subgraph graph = Subgraph.of(tx, label, edge);
    Groups groups = Modularity.leiden(graph, weight, requireNonNullElse(resolution, 1.0));
    return groups.rows(limit, Row::new);
  }
}
