package org.kithdb.internal.loader.importer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;

/** The rows of a batch that go to one place, converted. They are numbered from 0 within it. */
final class RowGroup {
  final CheckedBatch rows;
  final TargetTable target;
  final TableDraft draft;
  final TableDraft.Binding binding;

  /** The row of the batch that each came from. */
  final int[] origins;

  /** The row of the table that each went to, or {@link ReadTx#NONE}. */
  final int[] added;

  /** Every property but the key that any of the rows has, by name. */
  final Map<String, ValueVector> values = new LinkedHashMap<>();

  final @Nullable ValueVector key;

  /** The ends of edges that are stored with their values. */
  int[] sources = {};

  int[] targets = {};

  private final List<Map<String, Object>> others = new ArrayList<>();
  private final List<List<String>> labels = new ArrayList<>();
  private final Map<String, Property> properties = new HashMap<>();
  private final Map<String, Label> marks = new HashMap<>();

  RowGroup(CheckedBatch rows, int[] origins, TargetTable target, TableDraft draft) {
    this.rows = rows;
    this.origins = origins;
    this.target = target;
    this.draft = draft;
    binding = draft.binding(rows.layout.part);
    added = new int[origins.length];
    Arrays.fill(added, ReadTx.NONE);
    SortedMap<Integer, int[]> filled = new TreeMap<>(rows.byColumn(origins));
    Field keyField = binding.fields().get(binding.key());
    if (keyField != null) {
      filled.putIfAbsent(binding.key(), new int[0]);
    }
    filled.forEach(
        (column, places) -> {
          Field field = binding.fields().get(column);
          if (field != null) {
            values.put(field.name, new ValueVector(rows, origins, places, column, field));
          }
        });
    key = keyField == null ? null : values.remove(keyField.name);
    for (int i = 0; rows.hasLabels() && i < size(); i++) {
      labels.add(
          rows.labels(origins[i]).stream()
              .filter(label -> !label.equals(target.name()))
              .distinct()
              .toList());
    }
    for (int i = 0; rows.layout.column(Role.PROPERTIES) != HeaderLayout.NONE && i < size(); i++) {
      others.add(rows.otherProperties(origins[i]));
      checkOthers(i);
    }
  }

  int size() {
    return origins.length;
  }

  boolean isSound(int i) {
    return !rows.isRejected(origins[i]);
  }

  int countSound() {
    return rows.countSound() == rows.batch.size()
        ? size()
        : (int) IntStream.range(0, size()).filter(this::isSound).count();
  }

  void reject(int i, int column, String cause, String remedy) {
    rows.reject(origins[i], column, cause, remedy);
  }

  /** A node's labels but its table's. The empty one says that it lacks that. */
  List<String> extraLabels(int i) {
    return labels.isEmpty() ? List.of() : labels.get(i);
  }

  /** The values in a row's {@code :PROPERTIES}. */
  Map<String, Object> others(int i) {
    return others.isEmpty() ? Map.of() : others.get(i);
  }

  /** The vector of a property, which may be the key. */
  @Nullable ValueVector vector(String name) {
    return key != null && key.name.equals(name) ? key : values.get(name);
  }

  @Nullable Object value(String name, int i) {
    ValueVector vector = vector(name);
    Object value = vector == null ? null : vector.get(i);
    return value != null ? value : others(i).get(name);
  }

  /** Finds the handles of its names, or adds them. It is done in turn, so their order is fixed. */
  void resolve(Destination graph) {
    if (countSound() == 0) {
      return;
    }
    StoredTable table =
        draft.table != null ? draft.table : requireNonNull(graph.schema().sharedEdges());
    Consumer<String> find =
        name -> properties.computeIfAbsent(name, _ -> graph.propertyFor(table, name));
    if (key != null) {
      find.accept(key.name);
    }
    values.keySet().forEach(find);
    for (int i = 0; !(labels.isEmpty() && others.isEmpty()) && i < size(); i++) {
      if (isSound(i)) {
        others(i).keySet().forEach(find);
        extraLabels(i)
            .forEach(
                name ->
                    marks.computeIfAbsent(name, _ -> graph.labelFor((StoredNodes) table, name)));
      }
    }
  }

  Property property(String name) {
    return requireNonNull(properties.get(name));
  }

  Label label(String name) {
    return requireNonNull(marks.get(name));
  }

  private void checkOthers(int i) {
    int column = rows.layout.column(Role.PROPERTIES);
    StoredTable table = draft.table;
    others(i)
        .forEach(
            (name, value) -> {
              ValueVector vector = vector(name);
              StoredProperty known =
                  table == null ? null : table.findProperty(name, Long.MAX_VALUE);
              if (vector != null && vector.get(i) != null) {
                reject(i, column, "this row gives %s twice".formatted(name), "Remove one");
              } else if (known != null && known.role != StoredProperty.Role.PLAIN) {
                reject(
                    i,
                    column,
                    name + " is a key, or the database computes it",
                    "Remove that member");
              } else if (known != null
                  && known.isStrict()
                  && !known.accepts(value)
                  && !extraLabels(i).contains(NodeTable.UNLABELLED)) {
                reject(
                    i,
                    column,
                    "expected a %s for %s".formatted(known.type(), name),
                    "Correct that member");
              }
            });
  }
}
