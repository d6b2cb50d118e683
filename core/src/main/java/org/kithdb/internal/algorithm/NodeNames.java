package org.kithdb.internal.algorithm;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** Finds the one node that a caller means. */
public final class NodeNames {
  private NodeNames() {}

  /** The node with this id or, if there is no id, with this key. Any label must be among its. */
  public static int find(
      Selection graph, @Nullable String label, @Nullable String key, @Nullable Long id) {
    Node node = key != null ? byKey(graph, label, key) : byId(graph.tx, label, id);
    return graph.part(node.table()).first() + node.row();
  }

  private static Node byId(ReadTx tx, @Nullable String label, @Nullable Long id) {
    return Optional.ofNullable(id)
        .flatMap(tx::node)
        .filter(node -> label == null || node.labels().contains(label))
        .orElseThrow(
            () -> new KithException("No %s has the nodeId %s.".formatted(noun(label), id)));
  }

  private static Node byKey(Selection graph, @Nullable String label, String key) {
    ReadTx tx = graph.tx;
    List<NodeTable> tables =
        label == null ? tx.schema().tables() : Selection.tablesWithLabel(tx.schema(), label);
    List<Node> found =
        tables.stream()
            .flatMap(table -> lookUp(tx, table, key).stream())
            .filter(node -> label == null || node.labels().contains(label))
            .toList();
    if (found.isEmpty()) {
      boolean keyless = tables.stream().anyMatch(table -> table.key().isEmpty());
      throw new KithException(
          "No %s has the key \"%s\".%s"
              .formatted(
                  noun(label), key, keyless ? " Name a node with no key by its nodeId." : ""));
    }
    if (found.size() == 1) {
      return found.getFirst();
    }
    Optional<Node> own = found.stream().filter(n -> n.table().name().equals(label)).findFirst();
    if (own.isPresent()) {
      return own.get();
    }
    List<Node> fitting =
        found.stream().filter(node -> Selection.touches(graph.relations, node.table())).toList();
    if (fitting.size() != 1) {
      throw new KithException(
          "The key \"%s\" is in several tables. Give one as the label: %s."
              .formatted(key, found.stream().map(n -> n.table().name()).collect(joining(", "))));
    }
    return fitting.getFirst();
  }

  private static Optional<Node> lookUp(ReadTx tx, NodeTable table, String text) {
    Property key = table.key().orElse(null);
    Object value = key == null ? null : parse(key, text).orElse(null);
    int[] rows = key == null || value == null ? new int[0] : tx.findAll(key, value);
    return rows.length == 0 ? Optional.empty() : tx.node(Ids.of(table.id(), rows[0]));
  }

  private static Optional<Object> parse(Property key, String text) {
    try {
      return Optional.of(key.type() == Type.LONG ? Long.valueOf(text) : text);
    } catch (NumberFormatException _) {
      return Optional.empty();
    }
  }

  private static String noun(@Nullable String label) {
    return label == null ? "node" : label;
  }
}
