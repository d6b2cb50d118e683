package org.kithdb.internal.index;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.StoredTable;

/** A row that broke a rule for a moment, and must be looked at again. */
record Suspect(BoundRule rule, StoredTable table, int row) {
  boolean isBound() {
    return rule.stillBinds(table, row);
  }

  List<@Nullable Object> values() {
    return rule.coverage.values(table, row, Long.MAX_VALUE, LATEST);
  }
}
