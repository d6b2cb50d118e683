package org.kithdb.internal.derived;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.stream.IntStream;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Faults;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.list.EntryBuffer;
import org.kithdb.internal.list.ListBuilder;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.internal.value.ValueOrder.Kind;

/**
 * Finds rows by any property but a {@code STRING}. Each {@link Kind} of value has a list of
 * ({@linkplain ValueOrder#key key}, row) entries.
 */
final class SortedIndex extends PropertyIndex {

  private final SortedLists lists;
  private final long[] entry = new long[2];

  SortedIndex(Catalog catalog, StoredProperty property) {
    super(catalog, property);
    lists = new SortedLists(store, storageName("entries"), Long.BYTES, Integer.BYTES);
    start();
  }

  @Override
  public int[] findAll(Object value, Version reader) {
    long key = ValueOrder.key(value);
    return candidates(ValueOrder.kind(value), key, key, reader)
        .filter(row -> ValueOrder.equal(value, property.get(row, reader.version)))
        .toArray();
  }

  @Override
  public IntStream candidates(Kind kind, long minKey, long maxKey, Version reader) {
    IntStream.Builder rows = IntStream.builder();
    var cursor = new ListCursor(lists, 1, reader, false);
    for (cursor.seekFrom(kind.code, minKey); cursor.next() && cursor.key() <= maxKey; ) {
      rows.add(cursor.neighbour());
    }
    return rows.build();
  }

  @Override
  public void before(int row, Adjustments later) {
    Kind kind = read(row, LATEST, entry);
    if (kind != Kind.NONE) {
      lists.remove(kind.code, entry);
    }
  }

  @Override
  public void after(int row, Adjustments later) {
    Kind kind = read(row, LATEST, entry);
    if (kind != Kind.NONE) {
      lists.insert(kind.code, entry);
    }
  }

  @Override
  public void build() {
    ListBuilder.build(lists, compute(LATEST));
  }

  @Override
  public void check(long version, Faults faults) {
    faults.expectLists(this, lists, compute(version), version);
  }

  private EntryBuffer compute(long version) {
    var entries = new EntryBuffer(lists);
    long[] values = new long[2];
    for (int row = 0, limit = property.table().rowLimit(version); row < limit; row++) {
      Kind kind = read(row, version, values);
      if (kind != Kind.NONE) {
        entries.add(kind.code, values);
      }
    }
    return entries;
  }

  private Kind read(int row, long version, long[] values) {
    Object value = property.get(row, version);
    values[0] = ValueOrder.key(value);
    values[1] = row;
    return ValueOrder.kind(value);
  }
}
