package org.kithdb.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.log.LogFixture.IDENTITY;
import static org.kithdb.internal.log.LogFixture.START;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.disk.SimulatedDisk;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LogTest {
  private final SimulatedDisk disk = LogFixture.emptyLog();
  private final LogFixture small = new LogFixture(commit -> (int) (commit % 50));

  /** Holds the log's thread from the moment it is called until it is released. */
  private static final class Gate implements Completion {
    final CompletableFuture<String> outcome = new CompletableFuture<>();
    final CompletableFuture<Void> release = new CompletableFuture<>();

    static Gate released() {
      var gate = new Gate();
      gate.release.complete(null);
      return gate;
    }

    @Override
    public void durable() {
      outcome.complete("durable");
      release.join();
    }

    @Override
    public void failed(StorageException e) {
      outcome.complete(e.getMessage());
    }
  }

  private Gate hold(LogFixture fixture, Log log) {
    var gate = new Gate();
    fixture.append(log, 1, gate);
    gate.outcome.join();
    return gate;
  }

  @Test
  void commitsThatArriveTogetherShareOneWriteAndOneSync() {
    try (Log log = small.open(disk, true)) {
      Gate gate = hold(small, log);
      long before = disk.operations();
      for (long commit = 2; commit <= 100; commit++) {
        small.append(log, commit, null);
      }
      gate.release.complete(null);
      log.awaitDurable(100);

      assertThat(disk.operations() - before).isEqualTo(2);
      assertThat(log.syncs()).isEqualTo(2);
      assertThat(log.bytesWritten()).isEqualTo(log.position().offset() - START.offset());
      assertThat(small.replay(disk, START, 40).lastCommit()).isEqualTo(100);
    }
  }

  @Test
  void interruptedWritersOnRealFilesAreReleasedOnlyAfterTheListener(@TempDir Path temp)
      throws Exception {
    var local = new LocalDisk(temp);
    Log.create(local, IDENTITY);
    var commits = new AtomicLong();
    List<Future<?>> writers = new ArrayList<>();
    try (Log log = small.open(local, true);
        var pool = Executors.newFixedThreadPool(8)) {
      Runnable commitOne =
          () -> {
            Thread.currentThread().interrupt();
            long commit;
            synchronized (commits) {
              commit = commits.incrementAndGet();
              small.append(log, commit, null);
            }
            log.awaitDurable(commit);
            assertThat(small.heard).isGreaterThanOrEqualTo(commit);
            assertThat(Thread.interrupted()).isTrue();
          };
      for (int i = 0; i < 400; i++) {
        writers.add(pool.submit(commitOne));
      }
    }
    for (Future<?> writer : writers) {
      writer.get();
    }
    assertThat(small.replay(local).lastCommit()).isEqualTo(400);
  }

  @Test
  void fullBatchHoldsTheWriterBackAndAnOversizedRecordGetsItsOwnSegment() throws Exception {
    var large = new LogFixture(commit -> commit == 2 ? 17 << 20 : 10);
    try (Log log = large.open(disk, true)) {
      Gate gate = hold(large, log);
      large.append(log, 2, null);
      Thread writer = Thread.ofPlatform().start(() -> large.append(log, 3, null));
      while (writer.isAlive() && writer.getState() != Thread.State.WAITING) {
        Thread.sleep(1);
      }
      boolean heldBack = writer.isAlive();
      gate.release.complete(null);
      writer.join();
      assertThat(heldBack).isTrue();
    }
    assertThat(large.replay(disk).lastCommit()).isEqualTo(3);
  }

  @Test
  void failedSyncFailsEveryWaiterAndIsNeverRetried() {
    try (Log log = small.open(disk, true)) {
      Gate gate = hold(small, log);
      var appender = Gate.released();
      var watcher = Gate.released();
      small.append(log, 2, appender);
      log.whenDurable(2, watcher);
      disk.failSyncs(true);
      gate.release.complete(null);

      assertThatThrownBy(() -> log.awaitDurable(2)).isInstanceOf(StorageException.class);
      assertThat(appender.outcome.join()).contains("log-1", "Input/output error");
      assertThat(watcher.outcome.join()).contains("read-only");
      assertThat(small.failures).hasSize(1);
      disk.heal();
      long operations = disk.operations();
      assertThatThrownBy(() -> small.append(log, 3, null))
          .isInstanceOf(StorageException.class)
          .hasMessageContaining("read-only until it is reopened");
      log.awaitDurable(1);
      log.close();
      assertThat(disk.operations()).isEqualTo(operations);
    }
  }

  @Test
  void closeMakesEvenUnsyncedCommitsDurable() {
    try (Log log = small.open(disk, false)) {
      small.commit(log, 1, 5);
      small.append(log, 6, null);
      assertThat(log.syncs()).isZero();
    }
    for (int seed = 0; seed < 10; seed++) {
      assertThat(small.replay(disk.afterPowerLoss(seed)).lastCommit()).isEqualTo(6);
    }
    assertThat(disk.openFiles()).isZero();
  }

  @Test
  void segmentsBeforeACheckpointAreDeleted() throws IOException {
    var large = new LogFixture(_ -> 700_000);
    try (Log log = large.open(disk, true)) {
      large.commit(log, 1, 2);
      LogPosition position = log.position();
      large.commit(log, 3, 5);
      log.deleteBefore(position);

      assertThat(disk.list()).containsExactly("log-2", "log-3");
      assertThat(large.replay(disk, position, 2).lastCommit()).isEqualTo(5);
    }
  }
}
