package org.kithdb.internal.loader.importer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.Node;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.graph.GraphWriter;

/** Updates the nodes that were there before an import, from the rows that have their keys. */
final class NodeMerge {
  private static final long AMBIGUOUS = -1;

  private final GraphWriter graph;
  private final IdSpaces ids;

  /** The keys that this import has had, by label. */
  private final Map<String, IdMap> seen = new HashMap<>();

  /** For each label and property that is no key, the id of the node with each value. */
  private final Map<List<String>, Map<Object, Long>> unindexed = new HashMap<>();

  private long updated;

  NodeMerge(GraphWriter graph, IdSpaces ids) {
    this.graph = graph;
    this.ids = ids;
  }

  long updated() {
    return updated;
  }

  /** Updates the node of a sound row and returns it, or returns null if the row must be added. */
  @Nullable Node update(RowGroup group, int i) {
    int column = group.binding.id();
    Field field = group.binding.fields().get(column);
    String label = group.target.name();
    if (field == null) {
      throw group.rows.layout.part.headerLine.error(
          "no stored column identifies these nodes, so --merge cannot find them",
          "Give the :ID column a name");
    }
    Object key = group.value(field.name, i);
    if (key == null) {
      return null;
    }
    IdMap keys = seen.computeIfAbsent(label, _ -> ids.newMap());
    if (keys.get(key) != IdMap.ABSENT) {
      group.reject(
          i,
          column,
          NodeAdmission.duplicate(label, field.name, key),
          NodeAdmission.DUPLICATE_REMEDY);
      return null;
    }
    keys.put(key, 0);
    Node node =
        column == group.binding.key()
            ? graph.findNode(label, field.name, key).orElse(null)
            : findUnindexed(group, i, field.name, key);
    if (node != null) {
      write(group, i, node, field.name);
      updated++;
    }
    return node;
  }

  private @Nullable Node findUnindexed(RowGroup group, int i, String property, Object key) {
    String label = group.target.name();
    Map<Object, Long> nodes =
        unindexed.computeIfAbsent(List.of(label, property), _ -> scan(label, property));
    Long id = nodes.getOrDefault(EdgeMerge.comparable(key), nodes.get(key.toString()));
    if (id != null && id == AMBIGUOUS) {
      String cause =
          "several %s nodes have %s %s".formatted(label, property, ValueVector.show(key));
      group.reject(i, group.binding.id(), cause, "Name a column that tells them apart with --key");
      return null;
    }
    return id == null ? null : graph.node(id).orElseThrow();
  }

  private Map<Object, Long> scan(String label, String property) {
    Map<Object, Long> nodes = new HashMap<>();
    graph
        .nodes(label)
        .forEach(
            node -> {
              Object value = EdgeMerge.comparable(node.get(property));
              if (value != null) {
                nodes.merge(value, node.id(), (_, _) -> AMBIGUOUS);
              }
            });
    return nodes;
  }

  private void write(RowGroup group, int i, Node node, String key) {
    try {
      for (Set<String> names : List.of(group.values.keySet(), group.others(i).keySet())) {
        for (String name : names) {
          Object value = group.value(name, i);
          if (value != null && !name.equals(key) && !value.equals(node.get(name))) {
            graph.set(graph.propertyFor((StoredNodes) node.table(), name), node.row(), value);
          }
        }
      }
      group.extraLabels(i).stream()
          .filter(label -> !label.isEmpty())
          .forEach(label -> graph.addLabel(node, label));
    } catch (ConstraintException | SchemaException refused) {
      // Some of the row is written, so it cannot be skipped.
      throw group
          .rows
          .batch
          .line(group.origins[i])
          .error(
              String.valueOf(refused.getMessage()).replaceFirst("\\.$", ""),
              "Correct or remove this row");
    }
  }
}
