package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.error.CancelledException;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScanTest {
  private final Database db = Database.inMemory(Options.defaults().withScanThreads(2));
  private NodeTable table;

  private final class Counter implements ScanWorker {
    final ReadTx view;
    int count;

    Counter(ReadTx view) {
      this.view = view;
    }

    @Override
    public void visit(int from, int to) {
      count += (int) IntStream.range(from, to).filter(row -> view.exists(table, row)).count();
    }
  }

  @BeforeEach
  void fill() {
    db.declare(Nodes.of("N"));
    table = db.schema().table("N");
    db.update(tx -> IntStream.range(0, 1000).forEach(_ -> tx.addNode(table)));
  }

  @AfterEach
  void close() {
    db.close();
  }

  /** Makes sure that both threads take part. */
  private List<Counter> countOnBoth(ReadTx tx) {
    var both = new Phaser(2);
    return tx.scan(
        1000,
        view -> {
          both.arriveAndAwaitAdvance();
          return new Counter(view);
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 255, 100_003})
  void everyNumberIsVisitedOnceEvenByNestedScans(int size) {
    var visits = new AtomicIntegerArray(size);
    try (OpenReadTx tx = db.beginRead()) {
      List<ScanWorker> workers =
          tx.scan(
              size,
              view ->
                  (from, to) ->
                      view.scan(
                          to - from,
                          _ ->
                              (low, high) ->
                                  IntStream.range(from + low, from + high)
                                      .forEach(visits::incrementAndGet)));
      assertThat(workers).isNotEmpty();
    }
    assertThat(IntStream.range(0, size).filter(i -> visits.get(i) != 1)).isEmpty();
  }

  @Test
  void everyThreadSeesTheSnapshotUntilItEnds() {
    List<Counter> counters;
    try (OpenReadTx tx = db.beginRead()) {
      db.update(writer -> IntStream.range(0, 1000).forEach(row -> writer.deleteNode(table, row)));
      counters = countOnBoth(tx);
      assertThat(counters).hasSize(2).allMatch(counter -> counter.view.count(table) == 1000);
      assertThat(counters.get(0).count + counters.get(1).count).isEqualTo(1000);
    }
    for (Counter counter : counters) {
      assertThatThrownBy(() -> counter.view.count(table)).hasMessageContaining("has ended");
    }
  }

  @Test
  void cancellingStopsEveryThread() {
    try (OpenReadTx tx = db.beginRead()) {
      List<Counter> counters = countOnBoth(tx);
      tx.cancel();
      for (Counter counter : counters) {
        assertThatThrownBy(() -> counter.visit(0, 1)).isInstanceOf(CancelledException.class);
      }
    }
  }

  @Test
  void helpersFailureReachesTheCaller() {
    var both = new Phaser(2);
    try (OpenReadTx tx = db.beginRead()) {
      assertThatThrownBy(
              () ->
                  tx.scan(
                      1000,
                      view -> {
                        both.arriveAndAwaitAdvance();
                        if (!view.equals(tx)) {
                          throw new ArithmeticException("from the helper");
                        }
                        return new Counter(view);
                      }))
          .hasMessage("from the helper");
    }
  }

  @Test
  void writerScansItsOwnChangesAlone() {
    db.update(
        tx -> {
          tx.deleteNode(table, 7);
          assertThat(tx.scan(1000, Counter::new)).extracting(c -> c.count).containsExactly(999);
        });
  }
}
