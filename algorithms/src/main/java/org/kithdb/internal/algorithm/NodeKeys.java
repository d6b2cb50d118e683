package org.kithdb.internal.algorithm;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Node;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.value.QueryValues;
import org.kithdb.schema.Key;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;
import org.kithdb.schema.Unique;

/**
 * The property by which callers know the nodes of each label: its key, or else a property that is
 * unique by a constraint. A graph with neither has its nodes' names, or their own ids.
 */
final class NodeKeys {
  private static final List<String> CUSTOMARY = List.of("name", "id");

  private final GraphReader tx;
  private final Map<String, String> declared = new LinkedHashMap<>();

  NodeKeys(GraphReader tx) {
    this.tx = tx;
    for (NodeTable table : tx.schema().tables()) {
      PrimaryKey key = ((StoredNodes) table).key(tx.commitNumber());
      if (key != null) {
        declared.put(
            ((StoredNodes) table).nameAt(tx.commitNumber()),
            key.property.nameAt(tx.commitNumber()));
      }
    }
    for (Rule rule : tx.schema().declarations(Rule.class)) {
      Scope scope = rule.scope();
      if ((rule instanceof Unique || rule instanceof Key)
          && !scope.onEdges()
          && scope.properties().size() == 1) {
        declared.putIfAbsent(scope.label(), scope.properties().getFirst());
      }
    }
  }

  /** A node's value for the key of the first of its labels that has one, or null. */
  @Nullable Object of(long place) {
    if (!declared.isEmpty()) {
      for (String label : tx.labels(place)) {
        String key = declared.get(label);
        if (key != null) {
          return tx.property(place, key);
        }
      }
    }
    for (String name : CUSTOMARY) {
      Object value = tx.property(place, name);
      if (value instanceof String || value instanceof Long || value instanceof Integer) {
        return value;
      }
    }
    return null;
  }

  /** The nodes whose key has this text, among those of a label or among all. */
  List<Node> find(@Nullable String label, String text) {
    // A label with no key of its own goes by the keys of its nodes' other labels.
    boolean hasOwn = label != null && declared.containsKey(label);
    Set<String> keyed = label != null && hasOwn ? Set.of(label) : declared.keySet();
    List<Node> found =
        among(
            label, keyed.stream().flatMap(it -> with(it, requireNonNull(declared.get(it)), text)));
    if (!found.isEmpty() || hasOwn) {
      return found;
    }
    Stream<String> others =
        label != null
            ? Stream.of(label)
            : Stream.concat(tx.schema().labelNames(), Stream.of(NodeTable.UNLABELLED))
                .filter(it -> !declared.containsKey(it));
    return among(
        label,
        others
            .flatMap(it -> CUSTOMARY.stream().flatMap(name -> with(it, name, text)))
            .filter(
                node -> values(text).contains(QueryValues.fromStored(of(tx.resolve(node.id()))))));
  }

  private Stream<Node> with(String label, String property, String text) {
    return values(text).stream().flatMap(value -> tx.findNodes(label, property, value).stream());
  }

  private static List<Node> among(@Nullable String label, Stream<Node> nodes) {
    return nodes.filter(node -> label == null || node.labels().contains(label)).distinct().toList();
  }

  /** What a key that has this text may be. */
  private static List<Object> values(String text) {
    try {
      return Arrays.asList(text, Long.valueOf(text));
    } catch (NumberFormatException _) {
      return Arrays.asList(text);
    }
  }
}
