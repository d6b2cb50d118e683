package org.kithdb.internal.loader.importer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** A label's key binds every node that bears the label. This makes their tables agree on it. */
final class SharedKeys {
  private SharedKeys() {}

  /** Runs when the drafts know their fields, and before those have types. */
  static void reconcile(
      Map<TargetTable, TableDraft> drafts,
      SchemaView known,
      Settings settings,
      List<String> remarks) {
    Map<String, List<TableDraft>> bearers = new LinkedHashMap<>();
    for (TableDraft draft : drafts.values()) {
      draft.labels.forEach(
          label -> bearers.computeIfAbsent(label, _ -> new ArrayList<>()).add(draft));
    }
    for (TableDraft draft : drafts.values()) {
      String label = draft.target.name();
      Field key = draft.key();
      if (key != null
          && known.findTable(label).isEmpty()
          && !settings.keys().containsKey(label)
          && (bearers.getOrDefault(label, List.of()).stream()
                  .anyMatch(other -> other.field(key.name) == null)
              || known.labelled(label).stream()
                  .anyMatch(other -> other.table().findProperty(key.name).isEmpty()))) {
        draft.dropKey();
        remarks.add(
            "%s has no key, because some nodes with that label have no %s."
                .formatted(label, key.name));
      }
    }
    Map<String, Set<Field>> byName = new HashMap<>();
    bearers.forEach(
        (label, others) -> {
          TableDraft own = drafts.get(TargetTable.nodes(label));
          Field key =
              known
                  .findTable(label)
                  .flatMap(NodeTable::key)
                  .map(SharedKeys::settled)
                  .orElse(own == null ? null : own.key());
          if (key != null) {
            Set<Field> fields = byName.computeIfAbsent(key.name, _ -> new LinkedHashSet<>());
            fields.add(key);
            others.stream()
                .map(other -> other.field(key.name))
                .filter(Objects::nonNull)
                .forEach(fields::add);
          }
        });
    byName.values().forEach(SharedKeys::unify);
  }

  private static Field settled(Property key) {
    var field = new Field(key.name());
    field.reading = key.type();
    return field;
  }

  private static void unify(Set<Field> fields) {
    var cells = new ColumnProfile();
    fields.forEach(field -> cells.merge(field.profile));
    Type stated =
        fields.stream()
            .map(field -> field.reading)
            .filter(type -> type == Type.LONG || type == Type.STRING)
            .findFirst()
            .orElse(null);
    for (Field field : fields) {
      if (field.reading == null) {
        field.reading =
            stated != null ? stated : TypeInference.isWholeKey(cells) ? Type.LONG : Type.STRING;
      }
    }
  }
}
