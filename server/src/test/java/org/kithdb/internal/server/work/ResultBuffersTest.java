package org.kithdb.internal.server.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.kithdb.Database;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.server.spi.Limits;

@Isolated("It takes all the memory that statements share.")
class ResultBuffersTest {
  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final int MIB = 1 << 20;

  @Test
  void largeBufferIsRefusedBeforeItIsMadeWhileStatementsHoldAll() {
    try (var db = Database.inMemory()) {
      db.update(
          tx -> {
            try (var others = new Budget(tx, HEAP);
                var buffers = new ResultBuffers(tx, limits(MIB, (int) (HEAP / 64)))) {
              others.hold(HEAP);
              var buffer = buffers.allocate().writeZero(100_000);
              assertThatThrownBy(() -> buffer.ensureWritable(buffer.maxWritableBytes()))
                  .isInstanceOf(LimitException.class)
                  .hasMessageContaining("together");
              assertThat(buffer.capacity()).isLessThan(MIB);
            }
          });
    }
  }

  @Test
  void rowAndResultCanBothReachTheLimitOnResults() {
    try (var db = Database.inMemory()) {
      db.update(
          tx -> {
            try (var buffers = new ResultBuffers(tx, limits(1024, MIB))) {
              var row = buffers.allocate().writeZero(MIB);
              var result = buffers.allocate().writeZero(MIB / 2).writeBytes(row, MIB / 2);
              assertThat(result.readableBytes()).isEqualTo(MIB);
            }
          });
    }
  }

  private static Limits limits(long queryBytes, int resultBytes) {
    Duration time = Duration.ofMinutes(1);
    return new Limits(1024, resultBytes, resultBytes, queryBytes, 1, 1, 1, time, time, time);
  }
}
