package org.kithdb.internal.derived;

import static org.kithdb.internal.store.Version.LATEST;

import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Faults;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Type;

/** A derivation whose result is an {@code INT} property. */
abstract class PropertyDerivation extends Derivation {
  final StoredProperty property;

  PropertyDerivation(Catalog catalog, StoredTable table, String name, Declaration declaration) {
    if (table.findProperty(name).isPresent()) {
      throw new SchemaException(
          "%s already has a property %s. Give the derived one a new name.".formatted(table, name));
    }
    super(catalog, name, declaration);
    property = table.addProperty(new Column(name, Type.INT, false), StoredProperty.Role.DERIVED);
  }

  /** The value of every row, from scratch. */
  abstract int[] compute(long version);

  @Override
  public final void build() {
    int[] values = compute(LATEST);
    for (int row = 0; row < values.length; row++) {
      if (values[row] != 0) {
        property.storage.put(row, Packing.INT, values[row]);
      }
    }
  }

  @Override
  public final void drop() {
    property.drop();
    super.drop();
  }

  @Override
  public final void check(long version, Faults faults) {
    int[] values = compute(version);
    for (int row = 0; row < values.length; row++) {
      if (property.cells().getInt(row, version) != values[row]) {
        faults.expectEqual(this, "row " + row, property.cells().getInt(row, version), values[row]);
      }
    }
  }

  @Override
  public final String toString() {
    return property.toString();
  }

  @Override
  public final boolean computes(StoredProperty other) {
    return other == property;
  }
}
