package org.kithdb.internal.named;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.schema.Property;

/** A row, with the transaction to read it through. */
abstract class NamedEntity<T extends StoredTable> {
  final ReadTx tx;
  final T table;
  final int row;

  NamedEntity(ReadTx tx, T table, int row) {
    this.tx = tx;
    this.table = table;
    this.row = row;
  }

  boolean exists() {
    return tx.exists(table, row);
  }

  public final long id() {
    return table.idOf(row);
  }

  public final int row() {
    return row;
  }

  public final @Nullable Object get(String name) {
    Property property = table.findProperty(name).orElse(null);
    return exists() && property != null ? tx.get(property, row) : null;
  }

  public final Map<String, Object> properties() {
    var values = new LinkedHashMap<String, Object>();
    if (exists()) {
      for (Property property : table.properties()) {
        Object value = tx.get(property, row);
        if (value != null) {
          values.put(property.name(), value);
        }
      }
    }
    return Collections.unmodifiableMap(values);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof NamedEntity<?> that && table.equals(that.table) && row == that.row;
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(id());
  }

  /** Reads nothing, so that it can be printed after its transaction. */
  @Override
  public final String toString() {
    return table + "#" + row;
  }
}
