package org.kithdb.internal.tx;

import static java.util.Objects.requireNonNull;
import static org.kithdb.ReadTx.NONE;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.schema.NodeTable;

/** Finds a table's rows by a property's value: through the key or a scan, with one answer. */
final class Lookups {
  private record Hit(int row, @Nullable Object value) {}

  private Lookups() {}

  static int[] equal(ReadTransaction tx, StoredProperty property, Object value) {
    if (property.role == StoredProperty.Role.KEY
        && property.table() instanceof StoredNodes table
        && table.findLabel(NodeTable.UNLABELLED, tx.commit) == null) {
      int row = requireNonNull(table.key(tx.commit)).find(value, tx.version);
      return row == NONE ? new int[0] : new int[] {row};
    }
    return allRows(tx, property)
        .filter(row -> ValueOrder.equal(value, property.get(row, tx.version)))
        .toArray();
  }

  static int[] between(
      ReadTransaction tx, StoredProperty property, @Nullable Object min, @Nullable Object max) {
    ValueOrder.Kind kind = ValueOrder.kind(min != null ? min : max);
    if (kind == ValueOrder.Kind.NONE
        || kind == ValueOrder.Kind.LIST
        || kind == ValueOrder.Kind.DURATION
        || kind == ValueOrder.Kind.POINT
        || (max != null && ValueOrder.kind(max) != kind)) {
      throw new IllegalArgumentException(
          "A range needs a number, date, time or string at one end, and the same kind or null at"
              + " the other, not %s and %s.".formatted(min, max));
    }
    return allRows(tx, property)
        .mapToObj(row -> new Hit(row, property.get(row, tx.version)))
        .filter(hit -> ValueOrder.kind(hit.value()) == kind)
        .filter(hit -> min == null || ValueOrder.compare(requireNonNull(hit.value()), min) >= 0)
        .filter(hit -> max == null || ValueOrder.compare(requireNonNull(hit.value()), max) <= 0)
        .sorted(Comparator.comparing(hit -> requireNonNull(hit.value()), ValueOrder::compare))
        .mapToInt(Hit::row)
        .toArray();
  }

  private static IntStream allRows(ReadTransaction tx, StoredProperty property) {
    return IntStream.range(0, property.table().rowLimit(tx.version));
  }
}
