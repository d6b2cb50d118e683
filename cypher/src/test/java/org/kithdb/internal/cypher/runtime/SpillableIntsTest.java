package org.kithdb.internal.cypher.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.error.LimitException;

class SpillableIntsTest {
  private static final int MIB = 1 << 20;

  @Test
  void liesOnTheHeapWhileThereIsRoomAndInAFileUntilTheStatementEnds() {
    try (var db = Database.inMemory()) {
      db.update(
          tx -> {
            MemorySegment mapped;
            try (var budget = new Budget(tx, MIB)) {
              try (var ints = SpillableInts.allocate(MIB / 8, budget)) {
                assertThat(ints.segment().isMapped()).isFalse();
                assertThat(budget.held()).isEqualTo(MIB / 2);
                Thread.currentThread().interrupt();
                mapped = SpillableInts.allocate(MIB / 8, budget).segment();
                assertThat(Thread.interrupted()).isTrue();
              }
              assertThat(budget.held()).isZero();
              assertThat(mapped.isMapped()).isTrue();
              assertThat(mapped.mismatch(MemorySegment.ofArray(new int[MIB / 8]))).isEqualTo(-1);
              mapped.setAtIndex(JAVA_INT, 7, 42);
              assertThat(CompletableFuture.supplyAsync(() -> mapped.getAtIndex(JAVA_INT, 7)).join())
                  .isEqualTo(42);
            }
            assertThat(mapped.scope().isAlive()).isFalse();
          });
    }
  }

  @Test
  void isRefusedPastTheLimitOnTemporaryFiles() {
    try (var db = Database.inMemory()) {
      db.update(
          tx -> {
            try (var budget = new Budget(tx, 8 * MIB)) {
              assertThatThrownBy(() -> SpillableInts.allocate(1L << 30, budget))
                  .isInstanceOf(LimitException.class)
                  .hasMessageContaining("2,048 MiB of temporary files");
            }
          });
    }
  }
}
