package org.kithdb.internal.loader.importer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Scope;
import org.kithdb.schema.Unique;

/** Gives rows to the nodes whose keys, ids and unique values are free. One thread at a time. */
final class NodeAdmission {
  static final String DUPLICATE_REMEDY =
      "Remove or correct one of them, name another column with --key, or use --skip-bad-rows";

  /** Holds an id's place until its node has a row. */
  private static final int PENDING = Integer.MAX_VALUE;

  private final Destination graph;
  private final IdSpaces ids;

  /** The values so far of each property that is checked here. */
  private final Map<Property, IdMap> taken = new HashMap<>();

  NodeAdmission(Destination graph, IdSpaces ids, boolean skipsBadRows) {
    this.graph = graph;
    this.ids = ids;
    Schema schema = graph.schema();
    // A bulk load finds a duplicate key with no map on the heap, but cannot go on after one.
    if (skipsBadRows || !graph.isConcurrent()) {
      schema.tables().forEach(table -> table.key().ifPresent(key -> taken.put(key, ids.newMap())));
    }
    for (Declaration declaration : schema.declarations()) {
      if (declaration instanceof Unique(Scope(boolean onEdges, String label, List<String> names), _)
          && !onEdges
          && names.size() == 1) {
        schema
            .findTable(label)
            .flatMap(table -> table.findProperty(names.getFirst()))
            .ifPresent(property -> taken.put(property, ids.newMap()));
      }
    }
  }

  static String duplicate(Property property, @Nullable Object value) {
    return "another %s already has %s %s"
        .formatted(property.table().name(), property.name(), ValueVector.show(value));
  }

  void admit(RowGroup group) {
    ValueVector key = group.key;
    List<ValueVector> checked = new ArrayList<>(group.values);
    if (key != null) {
      checked.addFirst(key);
    }
    checked.removeIf(vector -> !taken.containsKey(vector.property));
    List<ValueVector> keyAlone = checked.stream().filter(vector -> vector.equals(key)).toList();
    int idColumn = group.binding.id();
    IdMap byId =
        idColumn == group.binding.key()
            ? null
            : ids.rowsToFill(group.rows.layout.group(Role.ID), group.table.name());
    for (int i = 0; i < group.size(); i++) {
      if (key != null && key.isNull(i)) {
        group.reject(i, key.column, "this node has no key", "Fill it in, or remove this row");
      }
      if (byId != null) {
        checkId(group, i, byId);
      }
      List<ValueVector> binding =
          checked.size() > keyAlone.size() && hasLostMainLabel(group, i) ? keyAlone : checked;
      for (ValueVector vector : binding) {
        check(group, i, vector);
      }
      if (group.isSound(i)) {
        claim(group, i, binding, byId);
      }
    }
    graph.addNodes(group, (NodeTable) group.table);
    for (int i = 0; byId != null && i < group.size(); i++) {
      if (group.isSound(i)) {
        byId.put(IdMap.idIn(idCell(group, i)), group.added[i]);
      }
    }
  }

  private static boolean hasLostMainLabel(RowGroup group, int i) {
    return group.rows.hasLabels()
        && group.rows.labels(group.origins[i]).contains(NodeTable.UNLABELLED)
        && !group.table.name().equals(NodeTable.UNLABELLED);
  }

  private static void checkId(RowGroup group, int i, IdMap byId) {
    Cell cell = idCell(group, i);
    Object id = IdMap.idIn(cell);
    if (cell.isNull()) {
      group.reject(i, group.binding.id(), "this node has no id", "Fill it in, or remove this row");
    } else if (byId.get(id) != IdMap.ABSENT) {
      String cause =
          "another %s already has id %s".formatted(group.table.name(), ValueVector.show(id));
      group.reject(i, group.binding.id(), cause, DUPLICATE_REMEDY);
    }
  }

  private void check(RowGroup group, int i, ValueVector vector) {
    Object value = vector.get(i);
    if (value != null
        && (takenOf(vector).get(value) != IdMap.ABSENT || graph.held(vector.property, value))) {
      group.reject(i, vector.column, duplicate(vector.property, value), DUPLICATE_REMEDY);
    }
  }

  private void claim(RowGroup group, int i, List<ValueVector> checked, @Nullable IdMap byId) {
    for (ValueVector vector : checked) {
      Object value = vector.get(i);
      if (value != null) {
        takenOf(vector).put(value, PENDING);
      }
    }
    if (byId != null) {
      byId.put(IdMap.idIn(idCell(group, i)), PENDING);
    }
  }

  private IdMap takenOf(ValueVector vector) {
    return taken.computeIfAbsent(vector.property, _ -> ids.newMap());
  }

  private static Cell idCell(RowGroup group, int i) {
    return group.rows.cell(group.origins[i], group.binding.id());
  }
}
