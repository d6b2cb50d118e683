package org.kithdb.internal.cypher.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.cypher.Cypher;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.error.CancelledException;
import org.kithdb.error.LimitException;
import org.kithdb.query.QueryException;

class MemoryPoolTest {
  private static final long MIB = 1 << 20;

  private final MemoryPool pool = new MemoryPool(16 * MIB, 8 * MIB);

  @Test
  void largeStatementIsRefusedUntilAnotherEnds() {
    reading(
        tx -> {
          try (var second = new Budget(tx, 12 * MIB, pool)) {
            try (var first = new Budget(tx, 12 * MIB, pool)) {
              first.hold(10 * MIB);
              assertThatThrownBy(() -> second.require(10 * MIB))
                  .isInstanceOf(LimitException.class)
                  .hasMessageContaining("together need more than their 16 MiB");
            }
            second.hold(12 * MIB);
            assertThatThrownBy(() -> second.hold(1)).hasMessageContaining("its 12 MiB");
          }
        });
    assertThat(pool.used()).isZero();
  }

  @Test
  void smallStatementRunsBesideOneWhoseOwnLimitPassesThePool() {
    reading(
        tx -> {
          try (var large = new Budget(tx, 64 * MIB, pool);
              var small = new Budget(tx, 12 * MIB, pool)) {
            large.hold(64 * MIB);
            small.hold(MIB);
            assertThatThrownBy(() -> small.hold(1)).hasMessageContaining("together");
          }
        });
    assertThat(pool.used()).isZero();
  }

  @Test
  void limitBelowAMebibyteIsStatedInBytes() {
    reading(
        tx -> {
          try (var budget = new Budget(tx, 900, pool)) {
            assertThatThrownBy(() -> budget.hold(901)).hasMessageContaining("its 900 bytes");
          }
        });
  }

  @Test
  void rowsWithinAStepLeaveThePoolAlone() {
    reading(
        tx -> {
          try (var budget = new Budget(tx, MIB, pool)) {
            budget.hold(MemoryPool.STEP);
            assertThat(pool.used()).isZero();
            for (int row = 0; row < MemoryPool.STEP; row++) {
              budget.hold(1);
              assertThat(pool.used()).isEqualTo(MemoryPool.STEP);
            }
          }
        });
  }

  @Test
  void forksShareTheLimitAndGiveBackWhatTheyHold() {
    reading(
        tx -> {
          try (var budget = new Budget(tx, 4 * MIB, pool)) {
            try (var fork = budget.fork(tx)) {
              fork.hold(3 * MIB);
              assertThat(budget.room()).isEqualTo(MIB);
              assertThatThrownBy(() -> budget.hold(2 * MIB)).hasMessageContaining("its 4 MiB");
            }
            assertThat(pool.used()).isZero();
            budget.fork(tx).hold(MIB);
            budget.hold(3 * MIB);
          }
        });
    assertThat(pool.used()).isZero();
  }

  @Test
  void memoryThatCanSpillLeavesRoomForMemoryThatCannot() {
    reading(
        tx -> {
          try (var first = new Budget(tx, 8 * MIB, pool);
              var second = new Budget(tx, 8 * MIB, pool);
              var third = new Budget(tx, 8 * MIB, pool)) {
            assertThat(first.tryHold(7 * MIB)).isFalse();
            assertThat(first.tryHold(6 * MIB)).isTrue();
            assertThat(second.tryHold(6 * MIB)).isFalse();
            assertThat(second.tryHold(4 * MIB)).isTrue();
            assertThat(third.room()).isBetween(6 * MIB, 7 * MIB);
            third.hold(6 * MIB);
          }
        });
  }

  @Test
  void peakGoesBackToThePoolWhenItIsFreed() {
    reading(
        tx -> {
          try (var budget = new Budget(tx, 8 * MIB, pool)) {
            budget.hold(6 * MIB);
            budget.release(2 * MIB);
            assertThat(pool.used()).isGreaterThan(5 * MIB);
            budget.free(2 * MIB);
            assertThat(pool.used()).isBetween(3 * MIB, 4 * MIB);
          }
        });
  }

  @Test
  void manyLargeStatementsFitASmallHeapAndGiveAllBack() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Crowd.class.getName())
            .redirectErrorStream(true)
            .start();
    String printed = child.inputReader().readAllAsString();
    assertThat(child.waitFor()).as(printed).isZero();
  }

  /** Has a process, and so a pool, to itself. */
  static final class Crowd {
    private static final String ENDLESS =
        "UNWIND range(1, 1000000000) AS i RETURN $text + toString(i)";

    private Crowd() {}

    public static void main(String[] arguments) throws Exception {
      try (var db = Database.inMemory();
          var threads = Executors.newCachedThreadPool()) {
        Callable<Integer> large = () -> db.read(tx -> rows(tx, ENDLESS));
        for (Future<Integer> end :
            threads.invokeAll(Stream.generate(() -> large).limit(16).toList())) {
          assertThatThrownBy(end::get).hasCauseInstanceOf(LimitException.class);
        }
        assertThat(MemoryPool.PROCESS.used()).isZero();

        String failing = "UNWIND range(9000, 0, -1) AS i RETURN 1 / i";
        assertThatThrownBy(() -> db.read(tx -> rows(tx, failing)))
            .isInstanceOf(QueryException.class);
        assertThat(MemoryPool.PROCESS.used()).isZero();

        var statement = Cypher.of(List.of()).prepare("UNWIND range(1, 9000) AS i RETURN i");
        long whileRead =
            db.read(
                tx ->
                    statement.run(
                        tx, Map.of(), QueryOptions.defaults(), _ -> MemoryPool.PROCESS.used()));
        assertThat(whileRead).isGreaterThan(9000 * Long.BYTES);

        cancelOnceItHasDrawn(db);
        assertThat(MemoryPool.PROCESS.used()).isZero();

        try (var others = MemoryPool.PROCESS.lease(Runtime.getRuntime().maxMemory())) {
          others.grow(Runtime.getRuntime().maxMemory() / 2);
          int small = db.read(tx -> rows(tx, "UNWIND range(1, 1000) AS i RETURN i"));
          assertThat(small).isEqualTo(1000);
          assertThatThrownBy(large::call).hasMessageContaining("together");
        }
        assertThat(MemoryPool.PROCESS.used()).isZero();
      }
    }

    private static void cancelOnceItHasDrawn(Database db) {
      String query =
          "UNWIND range(1, 9000) AS i WITH collect(i) AS kept"
              + " UNWIND range(1, 1000000000) AS a UNWIND kept AS b RETURN sum(b % 2)";
      assertThatThrownBy(
              () ->
                  db.read(
                      tx -> {
                        Thread.ofPlatform().daemon().start(() -> cancelWhenPoolIsUsed(tx));
                        return rows(tx, query);
                      }))
          .isInstanceOf(CancelledException.class);
    }

    private static void cancelWhenPoolIsUsed(ReadTx tx) {
      while (MemoryPool.PROCESS.used() == 0) {
        Thread.onSpinWait();
      }
      tx.cancel();
    }

    private static int rows(ReadTx tx, String query) {
      // Beyond Latin-1, so that the text takes all that it is counted as.
      Map<String, String> parameters = Map.of("text", "ж".repeat(500));
      return Cypher.of(List.of()).prepare(query).run(tx, parameters).rows().size();
    }
  }

  private static void reading(Consumer<ReadTx> test) {
    try (var db = Database.inMemory()) {
      var _ =
          db.read(
              tx -> {
                test.accept(tx);
                return true;
              });
    }
  }
}
