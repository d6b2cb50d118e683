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

  private final GraphWriter graph;
  private final IdSpaces ids;

  /** The keys that this import has had, by label. */
  private final Map<String, IdMap> seen = new HashMap<>();

  private final KeylessNodes keyless;

  private long updated;

  NodeMerge(GraphWriter graph, IdSpaces ids, KeylessNodes keyless) {
    this.keyless = keyless;
    this.graph = graph;
    this.ids = ids;
  }

  long updated() {
    return updated;
  }

  /** Updates the node of a sound row and returns it, or returns null if the row must be added. */
  @Nullable Node update(RowGroup group, int i) {
    // An id that is not stored only joins this import's edges, and the label may have a key too.
    int id = group.binding.id();
    int column = group.binding.fields().containsKey(id) ? id : group.binding.key();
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
            : keyless
                .find(
                    label,
                    field.name,
                    key,
                    cause ->
                        group.reject(
                            i, column, cause, "Name a column that tells them apart with --key"))
                .orElse(null);
    if (node != null) {
      write(group, i, node, field.name);
      updated++;
    }
    return node;
  }

  /** A cell that only looks like a number or a date stays text where the node has text. */
  private static @Nullable Object replacement(
      RowGroup group, int i, String name, @Nullable Object old) {
    ValueVector vector = group.vector(name);
    Field field = group.draft.field(name);
    if (old instanceof String
        && vector != null
        && !vector.isNull(i)
        && field != null
        && !field.insisted
        && !group.rows.layout.part.isJson()) {
      return group.rows.cell(group.origins[i], vector.column).text();
    }
    return group.value(name, i);
  }

  private void write(RowGroup group, int i, Node node, String key) {
    try {
      for (Set<String> names : List.of(group.values.keySet(), group.others(i).keySet())) {
        for (String name : names) {
          Object old = node.get(name);
          Object value = replacement(group, i, name, old);
          if (value != null && !name.equals(key) && !value.equals(old)) {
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
