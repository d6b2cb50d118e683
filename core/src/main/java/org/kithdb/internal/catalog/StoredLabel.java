package org.kithdb.internal.catalog;

import org.kithdb.schema.Label;

/** An extra label: a column of bits under another name. */
public final class StoredLabel extends Element implements Label {
  public final StoredProperty bits;
  private final StoredNodes table;

  StoredLabel(Catalog catalog, StoredNodes table, StoredProperty bits) {
    super(catalog);
    this.table = table;
    this.bits = bits;
  }

  @Override
  public StoredNodes table() {
    return table;
  }

  @Override
  public String name() {
    return bits.name();
  }

  @Override
  public String toString() {
    return name();
  }
}
