package org.kithdb.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StoreTest {
  @Test
  void theHistoryOfARolledBackBlockNeverShowsInItsNextUse() {
    try (var store = new Store(1L << 30, false)) {
      long reader = store.now();
      long block = store.blocks().allocate(512, false);
      store.heap().putLong(block, -1);
      store.write(block, 0, new long[1], 0);
      store.rollback();
      store.reclaim(reader);

      Cells bits = store.cells("bits", Cells.Width.BIT);
      bits.set(4000, 1);
      store.commit();

      assertThat(bits.getBit(0, reader)).isFalse();
    }
  }

  @Test
  void everyOldVersionOfAMuchChangedCellCanBeReadAgainAndAgain() {
    try (var store = new Store(1L << 30, false)) {
      Cells counter = store.cells("counter", Cells.Width.LONG);
      long[] versions = new long[500];
      for (int i = 0; i < versions.length; i++) {
        counter.set(0, i);
        counter.set(1, -i);
        versions[i] = store.commit();
      }
      for (int i = 0; i < 2 * versions.length; i++) {
        int commit = i % versions.length;
        assertThat(counter.getLong(0, versions[commit])).isEqualTo(commit);
        assertThat(counter.getLong(1, versions[commit])).isEqualTo(-commit);
      }
    }
  }
}
