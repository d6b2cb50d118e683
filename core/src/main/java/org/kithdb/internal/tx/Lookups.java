package org.kithdb.internal.tx;

import static java.util.Objects.requireNonNull;
import static org.kithdb.ReadTx.NONE;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.RelationView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.index.IndexCursor;
import org.kithdb.internal.index.IndexRange;
import org.kithdb.internal.index.Rules;
import org.kithdb.internal.index.ValueIndex;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;

/** Finds a table's rows by a property's value: by the key, an index or a scan, with one answer. */
final class Lookups {
  private record Hit(int row, @Nullable Object value) {}

  private Lookups() {}

  static int[] equal(ReadTransaction tx, Property handle, Object value) {
    StoredProperty property = tx.column(handle);
    if (property.role == StoredProperty.Role.KEY && allBearOwnLabel(tx, property.table())) {
      PrimaryKey key = requireNonNull(((StoredNodes) property.table()).key(tx.commit));
      int row = key.find(value, tx.version);
      return row == NONE ? new int[0] : new int[] {row};
    }
    ValueIndex index = indexOf(tx, handle, property);
    if (index != null) {
      return index.rowsWith(value, property.table(), tx, tx.commit);
    }
    return allRows(tx, property)
        .filter(row -> ValueOrder.equal(value, property.get(row, tx.version)))
        .toArray();
  }

  static int[] between(
      ReadTransaction tx, Property handle, @Nullable Object min, @Nullable Object max) {
    IndexRange.requireBounds(min, max);
    StoredProperty property = tx.column(handle);
    ValueIndex index = indexOf(tx, handle, property);
    if (index != null) {
      return seek(tx, index, IndexRange.between(List.of(), min, true, max, true), property.table());
    }
    ValueOrder.Kind kind = ValueOrder.kind(min != null ? min : max);
    return allRows(tx, property)
        .mapToObj(row -> new Hit(row, property.get(row, tx.version)))
        .filter(hit -> ValueOrder.kind(hit.value()) == kind)
        .filter(hit -> min == null || ValueOrder.compare(requireNonNull(hit.value()), min) >= 0)
        .filter(hit -> max == null || ValueOrder.compare(requireNonNull(hit.value()), max) <= 0)
        .sorted(Comparator.comparing(hit -> requireNonNull(hit.value()), ValueOrder::compare))
        .mapToInt(Hit::row)
        .toArray();
  }

  /** An index that has all the rows of a handle's table, if there is one. */
  private static @Nullable ValueIndex indexOf(
      ReadTransaction tx, Property handle, StoredProperty property) {
    StoredTable table = property.table();
    boolean onEdges = !(table instanceof StoredNodes);
    if (onEdges ? handle.table() instanceof SharedEdges : !allBearOwnLabel(tx, table)) {
      return null;
    }
    Element named =
        handle.table() instanceof RelationView view && table instanceof SharedEdges shared
            ? shared.type(view.triple())
            : table;
    return Rules.startingWith(
        property.nameAt(tx.commit), tx.indexes(onEdges, named.nameAt(tx.commit)));
  }

  private static boolean allBearOwnLabel(ReadTransaction tx, StoredTable table) {
    StoredLabel lost = ((StoredNodes) table).findLabel(NodeTable.UNLABELLED, tx.commit);
    return lost == null || lost.count(tx.version) == 0;
  }

  private static int[] seek(
      ReadTransaction tx, ValueIndex index, IndexRange range, StoredTable table) {
    var rows = new IntArrayList();
    IndexCursor cursor = index.seek(range, false, tx, tx.commit);
    for (long id = cursor.next(); id != Ids.NULL; id = cursor.next()) {
      if (Ids.table(id) == table.id) {
        rows.addInt(Ids.row(id));
      }
    }
    return rows.toIntArray();
  }

  private static IntStream allRows(ReadTransaction tx, StoredProperty property) {
    return IntStream.range(0, property.table().rowLimit(tx.version));
  }
}
