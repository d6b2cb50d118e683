package org.kithdb.internal.derived;

import static org.kithdb.internal.store.Version.LATEST;

import org.agrona.collections.IntIntConsumer;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Faults;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.heap.IntArray;
import org.kithdb.internal.heap.WorkingMemory;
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

  /** Finds the value of every row from scratch, in an array of zeros. */
  abstract void compute(IntArray values, long version);

  @Override
  public final void build() {
    recompute(
        LATEST,
        (row, value) -> {
          if (value != 0) {
            property.storage.put(row, Packing.INT, value);
          }
        });
  }

  private void recompute(long version, IntIntConsumer rowAndValue) {
    try (WorkingMemory memory = store.heap().workingMemory()) {
      var values = new IntArray(memory, property.table().rowLimit(version));
      compute(values, version);
      for (int row = 0; row < values.length(); row++) {
        rowAndValue.accept(row, values.get(row));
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
    recompute(
        version,
        (row, value) -> {
          int stored = property.cells().getInt(row, version);
          if (stored != value) {
            faults.expectEqual(this, "row " + row, stored, value);
          }
        });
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
