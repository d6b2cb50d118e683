package org.kithdb.internal.catalog;

import org.kithdb.internal.store.KeyTable;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.value.Hashes;
import org.kithdb.schema.Type;

/** A node table's key column, with the hash table that finds rows by it. */
public final class PrimaryKey {
  public final StoredProperty property;
  public final KeyTable table;

  PrimaryKey(Store store, String name, StoredProperty property) {
    this.property = property;
    table = new KeyTable(store, name, property.values);
  }

  /** The row that the table gives for the key that {@code row} holds. */
  public int findKeyOf(int row, long version) {
    return property.type() == Type.LONG
        ? table.find(property.values.getLong(row, version), version)
        : table.find(property.bytes(row, version), version);
  }

  /** Indexes a row whose key has been written. */
  public void add(int row) {
    table.add(hashOf(row), row);
  }

  public void remove(int row) {
    table.remove(hashOf(row), row);
  }

  private int hashOf(int row) {
    return property.type() == Type.LONG
        ? Hashes.hash(property.values.getLong(row, Version.LATEST))
        : Hashes.hash(property.bytes(row, Version.LATEST));
  }
}
