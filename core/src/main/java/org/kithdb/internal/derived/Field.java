package org.kithdb.internal.derived;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.StoredProperty;

/**
 * A number that a match has: the row in a slot, or a property of that row.
 *
 * @param slot the variable
 * @param property its property, or null for the row itself
 */
record Field(int slot, @Nullable StoredProperty property) {
  long read(int[] match, long version) {
    return property == null ? match[slot] : property.cells().get(match[slot], version);
  }

  int width() {
    return property != null && property.packingFor(StoredProperty.Access.LONG) != null ? 8 : 4;
  }
}
