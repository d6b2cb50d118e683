package org.kithdb.internal.catalog;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Blobs;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.value.ValueCodec;

/**
 * For each row of a table, the values that no column holds: those of rare properties and labels,
 * and those that do not fit their column.
 *
 * <pre>
 * 31             3 2       0   63                            0
 * +---------------+---------+ +-------------------------------+
 * | property's id | packing | | number, or a blob's reference |    an entry
 * +---------------+---------+ +-------------------------------+
 * </pre>
 */
final class OverflowLists {
  private static final int PACKING_BITS = 3;

  /** One value of one row. */
  record Entry(int property, Packing packing, long cell) {}

  private final SortedLists lists;
  private final Blobs blobs;

  OverflowLists(Store store, String name) {
    lists =
        new SortedLists(
            store, name, entry -> !packingOf(entry[0]).isNumber(), Integer.BYTES, Long.BYTES);
    blobs = new Blobs(store);
  }

  @Nullable Entry find(int row, int property, long version) {
    if (lists.size(row, version) == 0) {
      return null;
    }
    ListCursor cursor = cursor(version);
    cursor.seekFrom(row, (long) property << PACKING_BITS);
    return cursor.next() && cursor.key() >> PACKING_BITS == property ? read(cursor) : null;
  }

  /** By property. */
  List<Entry> entries(int row, long version) {
    int size = lists.size(row, version);
    if (size == 0) {
      return List.of();
    }
    var entries = new ArrayList<Entry>(size);
    ListCursor cursor = cursor(version);
    for (cursor.seek(row); cursor.next(); ) {
      entries.add(read(cursor));
    }
    return entries;
  }

  Object value(Entry entry) {
    Packing packing = entry.packing();
    return packing.isNumber()
        ? packing.fromNumber(entry.cell())
        : packing.fromBytes(blobs.bytes(entry.cell()));
  }

  /** As {@link #value}, but a list is left in place. */
  @Nullable Object view(Entry entry) {
    return entry.packing() == Packing.TAGGED
        ? ValueCodec.view(blobs.view(entry.cell()))
        : value(entry);
  }

  void add(int row, int property, Packing packing, long number) {
    assert find(row, property, LATEST) == null;
    lists.insert(row, columns(new Entry(property, packing, number)));
  }

  void add(int row, int property, Packing packing, byte[] bytes) {
    add(row, property, packing, blobs.add(bytes));
  }

  void remove(int row, Entry entry) {
    if (!entry.packing().isNumber()) {
      blobs.retire(entry.cell());
    }
    lists.remove(row, columns(entry));
  }

  private static long[] columns(Entry entry) {
    return new long[] {entry.property() << PACKING_BITS | entry.packing().code(), entry.cell()};
  }

  private ListCursor cursor(long version) {
    return new ListCursor(lists, 0, new Version(version), false);
  }

  private Entry read(ListCursor cursor) {
    int key = (int) cursor.key();
    return new Entry(key >> PACKING_BITS, packingOf(key), cursor.longField(lists.field(1)));
  }

  private static Packing packingOf(long key) {
    return Packing.ofCode((int) key & ((1 << PACKING_BITS) - 1));
  }
}
