package org.kithdb.internal.loader.importer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Node;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.schema.Index;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.Key;
import org.kithdb.schema.NodeTable;

/** Gives rows to the nodes whose keys, ids and unique values are free. One thread at a time. */
final class NodeAdmission {
  static final String DUPLICATE_REMEDY =
      "Remove or correct one of them, name another column with --key, or use --skip-bad-rows";

  /** Holds an id's place until its node has a row. */
  private static final int PENDING = Integer.MAX_VALUE;

  /** A property that no two bearers of a label may share, with its values so far. */
  private record Distinct(String label, String property, boolean isKey, IdMap taken) {}

  private final Destination graph;
  private final IdSpaces ids;
  private final Map<String, List<Distinct>> byLabel = new HashMap<>();

  NodeAdmission(Destination graph, ImportPlan plan, IdSpaces ids, boolean skipsBadRows) {
    this.graph = graph;
    this.ids = ids;
    SchemaView schema = graph.schema();
    for (NodeTable table : schema.tables()) {
      // A bulk load finds a duplicate key with no map on the heap, but cannot go on after one.
      if (skipsBadRows || !graph.isConcurrent() || plan.isExtraLabel(table.name())) {
        table.key().ifPresent(key -> watch(table.name(), key.name(), true));
      }
    }
    for (IndexDeclaration rule : schema.declarations(IndexDeclaration.class)) {
      if (makesDistinct(rule)) {
        watch(rule.label(), rule.property(), rule instanceof Key);
      }
    }
  }

  /** Whether a rule keeps the nodes of a label from sharing a value of one property. */
  static boolean makesDistinct(IndexDeclaration rule) {
    return !(rule instanceof Index)
        && !rule.scope().onEdges()
        && rule.scope().properties().size() == 1;
  }

  private void watch(String label, String property, boolean isKey) {
    byLabel
        .computeIfAbsent(label, _ -> new ArrayList<>())
        .add(new Distinct(label, property, isKey, ids.newMap()));
  }

  static String duplicate(String label, String property, @Nullable Object value) {
    return "another %s already has %s %s".formatted(label, property, ValueVector.show(value));
  }

  void admit(RowGroup group, @Nullable NodeMerge merge) {
    ValueVector key = group.key;
    int idColumn = group.binding.id();
    String table = group.target.name();
    IdMap byId =
        idColumn == group.binding.key()
            ? null
            : ids.rowsToFill(group.rows.layout.group(Role.ID), table);
    List<Distinct> own = byLabel.getOrDefault(table, List.of());
    for (int i = 0; i < group.size(); i++) {
      if (key != null && key.isNull(i)) {
        group.reject(i, key.column, "this node has no key", "Fill it in, or remove this row");
      }
      Node node = merge != null && group.isSound(i) ? merge.update(group, i) : null;
      if (node != null) {
        keep(group, i, node, byId);
        continue;
      }
      if (byId != null) {
        checkId(group, i, byId);
      }
      List<Distinct> binding =
          group.extraLabels(i).isEmpty() ? own : binding(own, group.extraLabels(i));
      for (Distinct distinct : binding) {
        check(group, i, distinct);
      }
      if (group.isSound(i)) {
        claim(group, i, binding, byId);
      }
    }
    graph.addNodes(group, (StoredNodes) requireNonNull(group.draft.table));
    for (int i = 0;
        (byId != null || group.rows.hasLabels() || ids.idsByLabel.areNeeded()) && i < group.size();
        i++) {
      if (group.isSound(i)) {
        place(group, i, group.added[i], byId);
      }
    }
  }

  /** Lets this import's edges find a node that was updated in place. */
  private void keep(RowGroup group, int i, Node node, @Nullable IdMap byId) {
    if (node.table().name().equals(group.target.name())) {
      place(group, i, node.row(), byId);
    }
    group.rows.setMerged(group.origins[i]);
  }

  /** A node that lacks its table's label still takes a key there, when it is added. */
  private List<Distinct> binding(List<Distinct> own, List<String> labels) {
    boolean lacksOwn = labels.contains(NodeTable.UNLABELLED);
    return Stream.concat(
            own.stream().filter(distinct -> !lacksOwn || distinct.isKey()),
            labels.stream()
                .filter(label -> !label.isEmpty())
                .flatMap(label -> byLabel.getOrDefault(label, List.of()).stream()))
        .toList();
  }

  private void place(RowGroup group, int i, int row, @Nullable IdMap byId) {
    if (byId != null) {
      byId.put(IdMap.idIn(idCell(group, i)), row);
    } else if (group.key != null && group.extraLabels(i).contains(NodeTable.UNLABELLED)) {
      ids.formerBearers(group.target.name()).put(IdMap.idIn(idCell(group, i)), row);
    }
    if (ids.idsByLabel.areNeeded()) {
      for (IdsByLabel.Claim claim :
          ids.idsByLabel.claims(
              group.rows, group.origins[i], group.target.name(), group.binding.id())) {
        ids.idsByLabel.place(claim, row);
      }
    }
  }

  private static void checkId(RowGroup group, int i, IdMap byId) {
    Cell cell = idCell(group, i);
    Object id = IdMap.idIn(cell);
    if (cell.isNull()) {
      group.reject(i, group.binding.id(), "this node has no id", "Fill it in, or remove this row");
    } else if (byId.get(id) != IdMap.ABSENT) {
      group.reject(
          i, group.binding.id(), duplicate(group.target.toString(), "id", id), DUPLICATE_REMEDY);
    }
  }

  private void check(RowGroup group, int i, Distinct distinct) {
    Object value = group.value(distinct.property(), i);
    ValueVector vector = group.vector(distinct.property());
    int column = vector != null ? vector.column : Math.max(0, group.rows.layout.column(Role.LABEL));
    if (value == null && distinct.isKey()) {
      String cause = "a %s needs its key, %s".formatted(distinct.label(), distinct.property());
      group.reject(i, column, cause, "Fill it in, or remove that label");
    } else if (value != null
        && (distinct.taken().get(value) != IdMap.ABSENT
            || graph.holds(distinct.label(), distinct.property(), value))) {
      group.reject(
          i, column, duplicate(distinct.label(), distinct.property(), value), DUPLICATE_REMEDY);
    }
  }

  private static void claim(RowGroup group, int i, List<Distinct> binding, @Nullable IdMap byId) {
    for (Distinct distinct : binding) {
      Object value = group.value(distinct.property(), i);
      if (value != null) {
        distinct.taken().put(value, PENDING);
      }
    }
    if (byId != null) {
      byId.put(IdMap.idIn(idCell(group, i)), PENDING);
    }
  }

  private static Cell idCell(RowGroup group, int i) {
    return group.rows.cell(group.origins[i], group.binding.id());
  }
}
