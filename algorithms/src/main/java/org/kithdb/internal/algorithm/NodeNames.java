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

/** Finds the one node that a caller means. */
public final class NodeNames {
  private NodeNames() {}

  /** The node with this id or, if there is no id, with this key. Any label must be among its. */
  public static int find(
      Selection graph, @Nullable String label, @Nullable String key, @Nullable Long id) {
    return number(graph, key != null ? byKey(graph, label, key) : byId(graph.tx, label, id));
  }

  /** The distinct members of a subgraph that have these keys or these ids. */
  public static int[] members(
      Subgraph graph, @Nullable List<String> labels, List<String> keys, List<Long> ids) {
    String label = labels != null && labels.size() == 1 ? labels.getFirst() : null;
    return Stream.concat(
            keys.stream().map(key -> byKey(graph.selection, label, key)),
            ids.stream().map(id -> byId(graph.selection.tx, null, id)))
        .mapToInt(node -> member(graph, node))
        .distinct()
        .toArray();
  }

  private static int member(Subgraph graph, Node node) {
    int number = number(graph.selection, node);
    if (!graph.has(number)) {
      throw new KithException(
          "The node with the nodeId %s is not among those that label and edge choose. Add its label."
              .formatted(node.id()));
    }
    return number;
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
    List<Node> found = graph.keys().find(label, key);
    if (found.isEmpty()) {
      boolean keyless = tx.schema().tables().stream().anyMatch(table -> table.key().isEmpty());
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
    if (found.stream().map(Node::labels).distinct().count() == 1) {
      throw new KithException(
          "%,d nodes are known as \"%s\". Name the one that you mean by its nodeId."
              .formatted(found.size(), key));
    }
    if (fitting.size() != 1) {
      throw new KithException(
          "Nodes of several labels have the key \"%s\". Give one as the label: %s."
              .formatted(
                  key,
                  found.stream()
                      .map(node -> node.labels().stream().findFirst().orElse("none"))
                      .collect(joining(", "))));
    }
    return fitting.getFirst();
  }

  private static String noun(@Nullable String label) {
    return label == null ? "node" : label;
  }
}
