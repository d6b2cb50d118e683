package org.kithdb.internal.catalog;

import static java.util.Objects.requireNonNull;
import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Column;
import org.kithdb.schema.Property;
import org.kithdb.schema.Table;

/** What all tables of nodes and edges have: rows, their ids, and properties. */
public abstract sealed class StoredTable extends Element implements Table
    permits StoredNodes, StoredRelation, SharedEdges {
  public final Rows rows;

  final OverflowLists overflow;

  private final Names<StoredProperty> properties;

  /** The properties and labels that have columns, or once had. */
  private final List<StoredProperty> columns = new CopyOnWriteArrayList<>();

  StoredTable(Catalog catalog, String name) {
    super(catalog, name);
    rows = new Rows(store, storageName("rows"));
    overflow = new OverflowLists(store, storageName("overflow"));
    properties = new Names<>(catalog);
  }

  @Override
  public final int id() {
    return id;
  }

  /** The id by which a transaction knows the node or edge in a row. */
  public long idOf(int row, long version) {
    return Ids.of(id, row);
  }

  /** The id that users see for one of its {@linkplain #idOf ids}, also once that is deleted. */
  public long publicId(long ownId, long version) {
    int row = Ids.row(ownId);
    return Ids.of(rows.generation(row, version), id, row);
  }

  /** What a public id that points into this table stands for, or {@link Ids#NULL}. */
  public long resolve(long publicId, long commit, long version) {
    int row = Ids.row(publicId);
    return exists(row, version) && publicId(idOf(row, version), version) == publicId
        ? idOf(row, version)
        : Ids.NULL;
  }

  public int count(long version) {
    return rows.count(version);
  }

  public int rowLimit(long version) {
    return rows.limit(version);
  }

  public boolean exists(int row, long version) {
    return rows.exists(row, version);
  }

  /** Adds a property whose name is free. */
  public final StoredProperty addProperty(Column column, StoredProperty.Role role) {
    var property = new StoredProperty(catalog, this, column, role);
    properties.add(property);
    catalog.properties.add(property);
    catalog.namesChanged();
    return property;
  }

  /** Renames one of its properties. */
  public final void rename(StoredProperty property, String name) {
    property.setName(name);
    properties.add(property);
    catalog.properties.add(property);
  }

  /** Ends a table that has no nodes or edges, with all that belongs to it. */
  public void drop() {
    assert count(LATEST) == 0;
    properties(Long.MAX_VALUE).forEach(StoredProperty::drop);
    end();
  }

  final void addColumn(StoredProperty property) {
    columns.add(property);
    catalog.onRollback(columns::removeLast);
  }

  /** The properties, the key included, whose types were declared. For the writer. */
  public final List<StoredProperty> strictProperties() {
    return columns.stream()
        .filter(it -> it.role == StoredProperty.Role.PLAIN || it.role == StoredProperty.Role.KEY)
        .filter(it -> it.isStrict() && it.isIn(catalog))
        .toList();
  }

  /** Visits the properties and labels that a row has values for, in no order. */
  public final void forEachValue(
      int row, long commit, long version, Consumer<StoredProperty> visitor) {
    for (StoredProperty property : columns) {
      PropertyColumn column = property.storage.column();
      if (column != null && property.existsAt(commit) && !column.isNull(row, version)) {
        visitor.accept(property);
      }
    }
    for (OverflowLists.Entry entry : overflow.entries(row, version)) {
      var property = (StoredProperty) catalog.element(entry.property());
      PropertyColumn column = property.storage.column();
      if (column == null || column.isNull(row, version)) {
        visitor.accept(property);
      }
    }
  }

  /** A new map of a row's properties, from the oldest name to the newest. */
  public final Map<String, Object> propertiesOf(int row, long commit, long version) {
    var held = new ArrayList<StoredProperty>();
    forEachValue(row, commit, version, held::add);
    held.sort(Comparator.comparingInt(property -> property.id));
    var values = new LinkedHashMap<String, Object>();
    for (StoredProperty property : held) {
      if (property.role != StoredProperty.Role.LABEL) {
        values.put(property.nameAt(commit), requireNonNull(property.get(row, version)));
      }
    }
    return values;
  }

  /** Removes all of a deleted row's values. */
  public final void clear(int row) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).isIn(catalog)) {
        columns.get(i).storage.clearColumn(row);
      }
    }
    for (OverflowLists.Entry entry : overflow.entries(row, LATEST).reversed()) {
      ((StoredProperty) catalog.element(entry.property())).storage.unlist(row, entry);
    }
  }

  /** Checks its rows, and that the overflow lists agree with the counts of what they hold. */
  final void checkRows(long version, Faults faults) {
    rows.check(this, version, faults);
    var found = new HashMap<StoredProperty, Integer>();
    for (int row = 0, limit = rowLimit(version); row < limit; row++) {
      for (OverflowLists.Entry entry : overflow.entries(row, version)) {
        var property = (StoredProperty) catalog.element(entry.property());
        found.merge(property, 1, Integer::sum);
        // Throws if the value cannot be decoded.
        Object _ = overflow.value(entry);
        if (!exists(row, version) || property.table() != this) {
          PropertyColumn.reportStray(property, row, faults);
        } else if (property.role == StoredProperty.Role.LABEL
            && catalog.labelledRows.find(property.id, row, 0, NONE, version) != row) {
          faults.add(property, "row " + row + " bears it, and is not among its rows");
        }
      }
    }
    found.forEach(
        (property, count) -> {
          faults.expectEqual(
              property, "the number of listed values", property.storage.listed(version), count);
          if (property.role == StoredProperty.Role.LABEL) {
            int rowsOfLabel = catalog.labelledRows.size(property.id, version);
            faults.expectEqual(property, "the number of its rows", rowsOfLabel, count);
          }
        });
  }

  public final @Nullable StoredProperty findProperty(String name, long commit) {
    return properties.find(name, commit);
  }

  @Override
  public final Optional<Property> findProperty(String name) {
    return Optional.ofNullable(findProperty(name, lastKnownCommit()));
  }

  /** By id. There may be millions. */
  public final List<StoredProperty> properties(long commit) {
    return properties.all(commit);
  }

  @Override
  public final List<Property> properties() {
    return List.copyOf(properties(lastKnownCommit()));
  }

  @Override
  public final StoredProperty property(String name) {
    return properties.get(name, lastKnownCommit(), this + " has no property");
  }
}
