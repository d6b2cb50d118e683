package org.kithdb.internal.algorithm;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** Finds the one node that a caller means. */
public final class NodeNames {
  private NodeNames() {}

  /** The node with this id or, if there is no id, with this key. Any label must be among its. */
  public static int find(
      Selection graph, @Nullable String label, @Nullable String key, @Nullable Long id) {
    return number(graph, key != null ? byKey(graph, label, key) : byId(graph.tx, label, id));
  }

  private static int number(Selection graph, Node node) {
    return graph.number(graph.tx.resolve(node.id()));
  }

  private static Node byId(ReadTx tx, @Nullable String label, @Nullable Long id) {
    return Optional.ofNullable(id)
        .flatMap(tx::node)
        .filter(node -> label == null || node.labels().contains(label))
        .orElseThrow(
            () -> new KithException("No %s has the nodeId %s.".formatted(noun(label), id)));
  }

  private static Node byKey(Selection graph, @Nullable String label, String key) {
    GraphReader tx = graph.tx;
    if (label != null) {
      List<LabelPredicate> _ = Selection.labelled(tx.schema(), label);
    }
    // A label with no key of its own goes by the keys of its nodes' other labels.
    Optional<NodeTable> own =
        Optional.ofNullable(label)
            .flatMap(tx.schema()::findTable)
            .filter(table -> table.key().isPresent());
    List<NodeTable> tables = own.map(List::of).orElseGet(tx.schema()::tables);
    List<Node> found =
        tables.stream()
            .flatMap(table -> lookUp(tx, table, key))
            .filter(node -> label == null || node.labels().contains(label))
            .distinct()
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
    LabelSets ends = LabelSets.atEnds(tx, graph.edges);
    List<Node> fitting = found.stream().filter(node -> ends.includesOneIn(node.labels())).toList();
    if (fitting.size() != 1) {
      throw new KithException(
          "Nodes of several labels have the key \"%s\". Give one as the label: %s."
              .formatted(
                  key,
                  found.stream()
                      .map(node -> graph.label(number(graph, node)))
                      .collect(joining(", "))));
    }
    return fitting.getFirst();
  }

  private static Stream<Node> lookUp(ReadTx tx, NodeTable table, String text) {
    return table.key().stream()
        .flatMap(
            key ->
                parse(key, text).stream()
                    .flatMap(value -> tx.findNodes(table.name(), key.name(), value).stream()));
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
