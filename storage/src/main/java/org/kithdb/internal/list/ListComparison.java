package org.kithdb.internal.list;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ObjIntConsumer;
import org.kithdb.internal.heap.IntArray;
import org.kithdb.internal.store.Version;

/** Compares {@link SortedLists} with the entries that they should hold. */
public final class ListComparison {
  private final SortedLists lists;
  private final EntryBuffer expected;
  private final long version;
  private final ListCursor cursor;
  private final long[] entry;

  private ListComparison(SortedLists lists, EntryBuffer expected, long version) {
    this.lists = lists;
    this.expected = expected;
    this.version = version;
    cursor = new ListCursor(lists, 0, new Version(version), false);
    entry = new long[lists.columns()];
  }

  /** Reports each owner whose list differs in content, order or length, or cannot be searched. */
  public static void compare(
      SortedLists lists, EntryBuffer expected, long version, ObjIntConsumer<String> differences) {
    var comparison = new ListComparison(lists, expected, version);
    var compared = new BitSet();
    expected.drain(
        (owner, entries, count) -> {
          compared.set(owner);
          comparison.compareList(owner, entries, count, differences);
        });
    for (int owner = 0; owner < lists.heads.limit(); owner++) {
      if (!compared.get(owner) && lists.heads.getLong(owner, version) != 0) {
        differences.accept("should be empty", owner);
      }
    }
  }

  private void compareList(
      int owner, IntArray entries, int count, ObjIntConsumer<String> differences) {
    cursor.seek(owner);
    for (int i = 0; i < count; i++) {
      expected.get(entries.get(i), entry);
      if (!cursor.next() || !isAtEntry()) {
        differences.accept("lacks %s at position %d".formatted(Arrays.toString(entry), i), owner);
        return;
      }
      // Only a search reads the branches' separators.
      if (count > lists.leaves.maxEntries
          && lists.find(owner, entry[0], 0, ~entry[0], version) != entry[0]) {
        differences.accept("cannot be searched for " + entry[0], owner);
        return;
      }
    }
    if (cursor.next() || lists.size(owner, version) != count) {
      differences.accept("should have " + count + " entries", owner);
    }
  }

  private boolean isAtEntry() {
    for (int column = 0; column < entry.length; column++) {
      int field = lists.field(column);
      long found =
          lists.width(column) == Long.BYTES ? cursor.longField(field) : cursor.intField(field);
      if (found != entry[column]) {
        return false;
      }
    }
    return true;
  }
}
