package org.kithdb.internal.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.kithdb.schema.Column;
import org.kithdb.schema.Property;
import org.kithdb.schema.Table;

/** What node tables and relations have in common: rows and properties. */
public abstract sealed class StoredTable extends Element implements Table
    permits StoredNodes, StoredRelation {
  public final Rows rows;

  private final Names<StoredProperty> properties;
  private final List<StoredProperty> columns = new ArrayList<>();

  StoredTable(Catalog catalog) {
    super(catalog);
    rows = new Rows(store, storageName("rows"));
    properties = new Names<>(catalog);
  }

  @Override
  public final int id() {
    return id;
  }

  /** The id of the node or edge in a row. */
  public final long idOf(int row) {
    return Ids.of(id, row);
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

  public final StoredProperty addProperty(Column column, StoredProperty.Role role) {
    StoredProperty property = addColumn(column, role);
    properties.add(column.name(), property);
    return property;
  }

  final StoredProperty addColumn(Column column, StoredProperty.Role role) {
    var property = new StoredProperty(catalog, this, column, role);
    columns.add(property);
    catalog.onRollback(columns::removeLast);
    return property;
  }

  /** Every property and label. For the writer. */
  public final List<StoredProperty> columns() {
    return columns;
  }

  @Override
  public final List<Property> properties() {
    return List.copyOf(properties.all(catalog.horizon()));
  }

  @Override
  public final StoredProperty property(String name) {
    return properties.get(name, catalog.horizon(), this + " has no property");
  }

  @Override
  public final Optional<Property> findProperty(String name) {
    return properties.find(name, catalog.horizon()).map(Property.class::cast);
  }

  @Override
  public final String toString() {
    return name();
  }
}
