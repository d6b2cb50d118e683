package org.kithdb.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.kithdb.internal.value.Hashes;

class KeyTableTest {
  /** Enough for the table to grow in steps, twice. */
  private static final int KEYS = 9000;

  @Property(tries = 5, seed = "1")
  void oldAndNewVersionsEachFindTheirOwnKeys(@ForAll long seed) {
    var random = new Random(seed);
    try (var store = new Store(1L << 30, false)) {
      Cells column = store.cells("keys", Cells.Width.LONG);
      var table = new KeyTable(store, "table", column);
      Map<Long, Integer> before = Map.of();
      long versionBefore = store.now();
      int nextRow = 0;
      for (int round = 0; round < 400; round++) {
        var rows = new HashMap<>(before);
        for (int i = 0; i < 100; i++) {
          long key = (long) random.nextInt(KEYS) << 40;
          Integer row = rows.remove(key);
          if (row != null) {
            table.remove(Hashes.hash(key), row);
          } else {
            column.set(nextRow, key);
            table.add(Hashes.hash(key), nextRow);
            rows.put(key, nextRow++);
          }
        }
        if (round % 16 == 0) {
          assertFinds(table, Version.LATEST, rows);
          assertFinds(table, versionBefore, before);
        }
        boolean commit = random.nextBoolean();
        before = commit ? rows : before;
        versionBefore = commit ? store.commit() : store.rollback();
        store.reclaim(versionBefore);
      }
      assertThat(before).hasSizeGreaterThan(4096 * 4 / 5);
    }
  }

  private static void assertFinds(KeyTable table, long version, Map<Long, Integer> rows) {
    var found = new HashMap<Long, Integer>();
    for (long i = 0; i < KEYS; i++) {
      int row = table.find(i << 40, version);
      if (row != KeyTable.NONE) {
        found.put(i << 40, row);
      }
    }
    assertThat(found).isEqualTo(rows);
    long[] keys = LongStream.range(0, KEYS).map(i -> i << 40).toArray();
    assertThat(table.findAll(keys, version))
        .containsExactly(
            LongStream.of(keys).mapToInt(key -> rows.getOrDefault(key, KeyTable.NONE)).toArray());
    assertThat(table.size(version)).isEqualTo(rows.size());
  }
}
