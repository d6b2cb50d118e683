package org.kithdb.internal.list;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.Version;

class SortedListsTest {
  private static final int OWNER = 5;

  private record Held(long version, List<Long> keys) {}

  private static Store store() {
    return new Store(1L << 30, false);
  }

  /** Wide entries make small blocks, and so deep trees from a few thousand entries. */
  private static SortedLists wideLists(Store store) {
    return new SortedLists(store, "lists", 8, 4, 8, 8, 8, 8, 8, 8);
  }

  private static long[] entry(long key) {
    return new long[] {key, (int) (key * 3), 0, 0, 0, 0, 0, -key};
  }

  @Property(tries = 6, seed = "1")
  void everyVersionKeepsItsEntriesThroughInsertsRemovalsAndRollbacks(@ForAll long seed) {
    var random = new Random(seed);
    int keyRange = List.of(3, 500, 1_000_000).get(random.nextInt(3));
    try (Store store = store()) {
      SortedLists lists = wideLists(store);
      List<Long> committed = new ArrayList<>();
      var held = new ArrayDeque<Held>();
      for (int round = 0; round < 120; round++) {
        List<Long> keys = new ArrayList<>(committed);
        int insertShare = round < 60 ? 90 : 5;
        for (int changes = random.nextInt(400); changes > 0; changes--) {
          if (keys.isEmpty() || random.nextInt(100) < insertShare) {
            boolean append = !keys.isEmpty() && random.nextInt(3) == 0;
            long key = append ? keys.getLast() + random.nextInt(2) : random.nextInt(keyRange) - 1;
            lists.insert(OWNER, entry(key));
            int at = Collections.binarySearch(keys, key);
            keys.add(at < 0 ? -at - 1 : at, key);
          } else {
            lists.remove(OWNER, entry(keys.remove(random.nextInt(keys.size()))));
          }
        }
        boolean commit = random.nextInt(5) > 0;
        committed = commit ? keys : committed;
        held.add(new Held(commit ? store.commit() : store.rollback(), committed));
        if (held.size() > 3) {
          held.remove();
        }
        store.reclaim(held.element().version());
        held.forEach(each -> assertHolds(lists, each.version(), each.keys(), random));
      }
    }
  }

  @Test
  void aListBuiltAtOnceCanBeReadAndChanged() {
    var random = new Random(2);
    try (Store store = store()) {
      SortedLists lists = wideLists(store);
      var entries = new EntryBuffer(lists);
      var keys = new ArrayList<>(random.longs(20_000, -3000, 3000).boxed().toList());
      keys.forEach(key -> entries.add(OWNER, entry(key)));
      ListBuilder.build(lists, entries);
      Collections.sort(keys);
      assertHolds(lists, store.commit(), keys, random);

      for (int i = 0; i < 19_990; i++) {
        lists.remove(OWNER, entry(keys.remove(random.nextInt(keys.size()))));
      }
      assertHolds(lists, store.commit(), keys, random);
    }
  }

  @Test
  void entriesThatArriveNewestFirstStillFillTheirBlocks() {
    try (Store store = store()) {
      SortedLists lists = wideLists(store);
      for (long key = 0; key < lists.leaves.maxEntries; key++) {
        lists.insert(OWNER, entry(key));
      }
      for (long key = 5000; key > 1000; key--) {
        lists.insert(OWNER, entry(key));
      }
      var cursor = new ListCursor(lists, 1, new Version(LATEST), false);
      int blocks = 0;
      for (cursor.seek(OWNER); cursor.nextRun() > 0; ) {
        blocks++;
      }
      assertThat(blocks).isLessThan(3 * 4000 / lists.leaves.maxEntries);
    }
  }

  @Test
  void theWritersCursorKeepsTheListThatItFound() {
    try (Store store = store()) {
      SortedLists lists = wideLists(store);
      for (long key = 0; key < 10_000; key++) {
        lists.insert(OWNER, entry(2 * key));
      }
      var cursor = new ListCursor(lists, 1, new Version(LATEST), true);
      long expected = 0;
      for (cursor.seek(OWNER); cursor.next(); expected += 2) {
        assertThat(cursor.key()).isEqualTo(expected);
        lists.remove(OWNER, entry(19_998 - expected));
        lists.insert(OWNER, entry(expected + 101));
      }
      assertThat(expected).isEqualTo(20_000);
    }
  }

  private static void assertHolds(SortedLists lists, long version, List<Long> keys, Random random) {
    var cursor = new ListCursor(lists, 1, new Version(version), false);
    List<Long> found = new ArrayList<>();
    cursor.seek(OWNER);
    for (int n; (n = cursor.nextRun()) > 0; ) {
      for (int i = 0; i < n; i++) {
        long key = cursor.key(i);
        boolean whole =
            cursor.neighbour(i) == key * 3 && cursor.longField(lists.field(7), i) == -key;
        found.add(whole ? key : Long.MIN_VALUE);
      }
    }
    assertThat(found).isEqualTo(keys);
    assertThat(lists.size(OWNER, version)).isEqualTo(keys.size());

    long pivot = keys.isEmpty() ? 0 : keys.get(random.nextInt(keys.size())) + random.nextInt(2);
    assertThat(lists.find(OWNER, pivot, 7, 0, version))
        .isEqualTo(keys.contains(pivot) ? -pivot : 0);
    found.clear();
    for (cursor.seekBelow(OWNER, pivot); cursor.previous(); ) {
      found.add(cursor.key());
    }
    assertThat(found).isEqualTo(keys.stream().filter(key -> key < pivot).toList().reversed());
    found.clear();
    for (cursor.seekFrom(OWNER, pivot); cursor.next(); ) {
      found.add(cursor.key());
    }
    assertThat(found).isEqualTo(keys.stream().filter(key -> key >= pivot).toList());
  }
}
