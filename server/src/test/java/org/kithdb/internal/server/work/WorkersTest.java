package org.kithdb.internal.server.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WorkersTest {
  @Test
  void shortReadsPassAnyNumberOfLongOnesWhichAllEnd() throws Exception {
    var started = new Semaphore(0);
    var overran = new Semaphore(0);
    var ended = new Semaphore(0);
    var mayEnd = new CompletableFuture<Boolean>();
    var threads = new AtomicInteger();
    Workers.Read lengthy =
        slice -> {
          if (slice != Workers.UNLIMITED) {
            overran.release();
            return false;
          }
          started.release();
          mayEnd.join();
          ended.release();
          return true;
        };
    try (var workers =
        new Workers(1, task -> new Thread(task, "worker-" + threads.incrementAndGet()))) {
      try {
        for (int i = 0; i < 100; i++) {
          workers.execute(() -> workers.runHere(lengthy));
        }
        started.acquire(4);
        overran.acquire(2 * 96);
        assertThat(slicesOfReadThatNeeds(1, workers)).containsExactly(Workers.FIRST_SLICE);
        assertThat(slicesOfReadThatNeeds(Workers.FIRST_SLICE + 1, workers))
            .containsExactly(Workers.FIRST_SLICE, Workers.SECOND_SLICE);
        assertThat(started.availablePermits()).isZero();
      } finally {
        mayEnd.complete(true);
      }
      ended.acquire(100);
    }
    assertThat(ended.availablePermits()).isZero();
    assertThat(threads).hasValue(7);
  }

  private static List<Long> slicesOfReadThatNeeds(long nanos, Workers workers) throws Exception {
    List<Long> slices = new CopyOnWriteArrayList<>();
    var done = new CompletableFuture<List<Long>>();
    Workers.Read read =
        slice -> {
          slices.add(slice);
          return slice >= nanos && done.complete(slices);
        };
    workers.execute(() -> workers.runHere(read));
    return done.get();
  }
}
