package org.kithdb.internal.tx;

import static java.util.Objects.requireNonNull;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.IndexLookup;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.internal.value.ValueOrder.Kind;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Type;

/** Finds rows by a property's value: through the key, an index or a scan, with one answer. */
final class Lookups {
  private record Hit(int row, @Nullable Object value) {}

  private Lookups() {}

  static int[] equal(ReadTransaction tx, StoredProperty property, Object wanted) {
    Object value = requireNonNull(asStored(property, wanted));
    if (property.role == StoredProperty.Role.KEY && property.table() instanceof NodeTable table) {
      int row =
          switch (value) {
            case Number key when property.isNumber() && ValueOrder.equal(key, key.longValue()) ->
                tx.find(table, key.longValue());
            case String key when !property.isNumber() -> tx.find(table, key);
            default -> ReadTx.NONE;
          };
      return row == ReadTx.NONE ? new int[0] : new int[] {row};
    }
    IndexLookup index = property.index(tx.commit);
    if (index != null) {
      return index.findAll(value, tx);
    }
    return allRows(tx, property)
        .filter(row -> ValueOrder.equal(value, property.get(row, tx.version)))
        .toArray();
  }

  static int[] between(
      ReadTransaction tx, StoredProperty property, @Nullable Object from, @Nullable Object to) {
    Object min = asStored(property, from);
    Object max = asStored(property, to);
    Kind kind = ValueOrder.kind(min != null ? min : max);
    if (kind == Kind.NONE
        || kind == Kind.LIST
        || kind == Kind.DURATION
        || (max != null && ValueOrder.kind(max) != kind)) {
      throw new IllegalArgumentException(
          "A range needs a number, date, time or string at one end, and the same kind or null at"
              + " the other, not %s and %s.".formatted(min, max));
    }
    IndexLookup index = property.index(tx.commit);
    IntStream candidates =
        index != null && kind.hasOrderedKeys()
            ? index.candidates(
                kind,
                min == null ? Long.MIN_VALUE : ValueOrder.key(min),
                max == null ? Long.MAX_VALUE : ValueOrder.key(max),
                tx)
            : allRows(tx, property);
    return candidates
        .mapToObj(row -> new Hit(row, property.get(row, tx.version)))
        .filter(hit -> ValueOrder.kind(hit.value()) == kind)
        .filter(hit -> min == null || ValueOrder.compare(requireNonNull(hit.value()), min) >= 0)
        .filter(hit -> max == null || ValueOrder.compare(requireNonNull(hit.value()), max) <= 0)
        .sorted(Comparator.comparing(hit -> requireNonNull(hit.value()), ValueOrder::compare))
        .mapToInt(Hit::row)
        .toArray();
  }

  /** A DATETIME keeps no zone, so it is found by its instant. */
  private static @Nullable Object asStored(StoredProperty property, @Nullable Object value) {
    return property.type() == Type.DATETIME && value instanceof ZonedDateTime time
        ? time.withZoneSameInstant(ZoneOffset.UTC)
        : value;
  }

  private static IntStream allRows(ReadTransaction tx, StoredProperty property) {
    return IntStream.range(0, property.table().rowLimit(tx.version));
  }
}
