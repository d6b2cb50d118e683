package org.kithdb.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kithdb.internal.list.SortedLists;

class CellsTest {
  private static final int ROWS = 5000;

  @SuppressWarnings("ArrayRecordComponent")
  private record Seen(long version, long[] cells) {}

  @ParameterizedTest
  @EnumSource
  void everyReaderKeepsItsViewWhileAnArrayGrowsAndRollsBack(Cells.Width width) {
    var random = new Random(14);
    try (var store = new Store(1L << 30, false)) {
      for (int array = 0; array < 20; array++) {
        Cells cells = store.cells("array" + array, width);
        var readers = new ArrayDeque<Seen>();
        readers.add(new Seen(store.now(), new long[ROWS]));
        for (int bound = 2; bound < ROWS; bound += 1 + random.nextInt(bound)) {
          long[] next = readers.getLast().cells().clone();
          for (int write = 0; write < 12; write++) {
            int row = random.nextInt(random.nextBoolean() ? bound : 2);
            next[row] = random.nextInt(width == Cells.Width.BIT ? 2 : 9);
            cells.set(row, next[row]);
          }
          readers.add(
              random.nextInt(3) == 0
                  ? new Seen(store.rollback(), readers.getLast().cells())
                  : new Seen(store.commit(), next));
          if (readers.size() > 4) {
            readers.removeFirst();
          }
          store.reclaim(readers.getFirst().version());
          store.cells("scribble" + array + "/" + bound, width).set(bound % 100, -1);
          store.commit();
          readers.forEach(seen -> assertThat(read(cells, seen.version())).isEqualTo(seen.cells()));
          assertThat(read(cells, LATEST)).isEqualTo(readers.getLast().cells());
        }
      }
    }
  }

  @Test
  void aReaderOnAnotherThreadNeverSeesAMove() {
    record Published(Cells cells, long version, int rows) {}
    try (var store = new Store(1L << 30, false)) {
      var latest = new AtomicReference<>(new Published(store.cells("", Cells.Width.LONG), 1, 0));
      var done = new CompletableFuture<Void>();
      CompletableFuture<Void> reader =
          CompletableFuture.runAsync(
              () -> {
                while (!done.isDone()) {
                  Published seen = latest.get();
                  assertThat(seen.cells().getLong(0, seen.version())).isEqualTo(seen.rows());
                  assertThat(seen.cells().getLong(seen.rows() + 1, seen.version())).isZero();
                }
              });
      for (int array = 0; array < 200; array++) {
        Cells cells = store.cells("array" + array, Cells.Width.LONG);
        for (int rows = 1; rows < 1200; rows++) {
          cells.set(0, rows);
          cells.set(rows, 1);
          latest.set(new Published(cells, store.commit(), rows));
        }
      }
      done.complete(null);
      reader.join();
    }
  }

  @Test
  void threadsOfALoadLoseNoCellWhileAnArrayGrows() {
    try (var store = new Store(1L << 30, true)) {
      for (int array = 0; array < 50; array++) {
        Cells cells = store.cells("array" + array, Cells.Width.INT);
        IntStream.range(0, ROWS).parallel().forEach(row -> cells.load(row, 7));
        assertThat(read(cells, LATEST)).containsOnly(7);
      }
    }
  }

  @Test
  void anArrayOfSeventyRowsCostsAboutSeventyCells() {
    try (var store = new Store(1L << 30, false)) {
      for (int array = 0; array < 10_000; array++) {
        Cells cells = store.cells("array" + array, Cells.Width.LONG);
        IntStream.range(0, 70).forEach(row -> cells.set(row, 1));
        store.reclaim(store.commit());
      }
      assertThat(store.heap().size()).isLessThan(10_000 * 110L * Long.BYTES);
    }
  }

  @Test
  void retiredStructuresOutliveTheirReadersAndARollbackAndThenMakeRoom() {
    try (var store = new Store(1L << 30, false)) {
      var blobs = new Blobs(store);
      long afterFirst = 0;
      for (int round = 0; round < 6; round++) {
        Cells refs = store.cells(round + "/refs", Cells.Width.LONG);
        refs.belongTo(blobs.referredToBy(refs));
        var keys = new KeyTable(store, round + "/keys", refs);
        var lists = new SortedLists(store, round + "/lists", Long.BYTES);
        for (int row = 0; row < 100_000; row++) {
          refs.set(row, blobs.add(new byte[24]));
          keys.add(row * 0x9E3779B9, row);
          lists.insert(row % 3, new long[] {row});
        }
        store.commit();
        store.retire(round + "/");
        store.reclaim(store.rollback());
        assertThat(store.arrays(round + "/")).hasSize(3);

        long reader = store.now();
        store.retire(round + "/");
        long after = store.commit();
        store.reclaim(reader);
        assertThat(store.arrays(round + "/")).isEmpty();
        assertThat(blobs.bytes(refs.getLong(99_999, reader))).isEqualTo(new byte[24]);
        assertThat(lists.find(0, 0, 0, -1, reader)).isZero();
        store.reclaim(after);
        afterFirst = round == 1 ? store.heap().size() : afterFirst;
      }
      assertThat(store.heap().size()).isEqualTo(afterFirst);
    }
  }

  /** Reads every row, and checks that gathering them, together or far apart, gives the same. */
  private static long[] read(Cells cells, long version) {
    long[] values = IntStream.range(0, ROWS).mapToLong(row -> cells.get(row, version)).toArray();
    for (long[] rows :
        List.of(LongStream.range(0, ROWS).toArray(), new long[] {ROWS - 1, -1, 1 << 20, 0})) {
      long[] gathered = new long[rows.length];
      cells.gather(rows, rows.length, gathered, version);
      assertThat(gathered)
          .isEqualTo(LongStream.of(rows).map(row -> cells.get((int) row, version)).toArray());
    }
    return values;
  }
}
