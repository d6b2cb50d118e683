package org.kithdb.internal.list;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.Version;

class ListGatherTest {
  private static final int[] SIZES = {0, 1, 2, 7, 512, 513, 5000};

  @Test
  void findsExactlyTheKeysThatListsOfEveryShapeHold() {
    var random = new Random(15);
    try (var store = new Store(1L << 30, false)) {
      var lists = new SortedLists(store, "lists", Integer.BYTES, Integer.BYTES);
      List<BitSet> held = new ArrayList<>();
      for (int owner = 0; owner < SIZES.length; owner++) {
        held.add(new BitSet());
        for (int edge = 0; edge < SIZES[owner]; edge++) {
          int key = random.nextInt(2 * SIZES[owner]);
          lists.insert(owner, new long[] {key, edge});
          held.getLast().set(key);
        }
      }
      var gather = new ListGather(lists, new Version(store.commit()));
      long[] owners = LongStream.range(0, SIZES.length).toArray();
      long[] keys = new long[owners.length];
      int[] found = new int[owners.length];
      for (int key = 0; key <= 10_000; key++) {
        Arrays.fill(keys, key);
        gather.find(owners, owners.length, 0);
        gather.contains(keys, found);
        int sought = key;
        assertThat(found)
            .isEqualTo(held.stream().mapToInt(set -> set.get(sought) ? 1 : 0).toArray());
      }
    }
  }
}
