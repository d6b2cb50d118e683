package org.kithdb.acid.fault;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.Database;
import org.kithdb.WriteTx;
import org.kithdb.acid.fault.WatchedDisk.Action;
import org.kithdb.acid.fault.WatchedDisk.Watcher;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FailedOperationTest {
  /**
   * By default, of a loop that reads one file page by page, only the first reads and the last fail.
   */
  private static final boolean EVERY_READ = Boolean.getBoolean("acid.everyRead");

  /**
   * The steps of closing the log, when every commit is already synced. Its closing mark only helps
   * to tell later damage from a torn write.
   */
  private static final Set<String> MAY_FAIL_SILENTLY =
      Set.of(
          "GroupCommit.run > Log$Frames.finish > FrameWriter.finish > FrameWriter.write > FrameWriter.put",
          "GroupCommit.run > Log$Frames.finish > FrameWriter.finish > FrameWriter.sync");

  @Test
  void failureOfAnyOneOperationLosesNothing() {
    List<String> operations = new CopyOnWriteArrayList<>();
    Watcher recorder = (action, file) -> operations.add(action + " " + file);
    try (var run = new ScriptedRun(new WatchedDisk(new SimulatedDisk(), recorder), () -> {})) {
      run.play();
    }

    List<String> unreported =
        IntStream.range(0, operations.size())
            .filter(i -> EVERY_READ || !isAmidReads(operations, i))
            .parallel()
            .mapToObj(i -> surviveFailureOf(i + 1))
            .flatMap(Optional::stream)
            .toList();

    assertThat(unreported).hasSameElementsAs(MAY_FAIL_SILENTLY);
  }

  private static boolean isAmidReads(List<String> operations, int i) {
    return operations.get(i).startsWith(Action.READ.name())
        && i >= 4
        && i + 1 < operations.size()
        && operations.subList(i - 4, i + 2).stream().allMatch(operations.get(i)::equals);
  }

  /**
   * Returns the operation that failed, if the caller was not told. None may have: runs differ by a
   * few operations, with the moment at which memory is reclaimed.
   */
  private static Optional<String> surviveFailureOf(long nth) {
    var disk = new SimulatedDisk();
    disk.letFailedRenamesHappen();
    disk.failOperation(nth);
    try {
      List<StorageException> errors = ScriptedRun.survive(disk, nth);
      errors.forEach(
          e -> assertThat(e).hasMessageContainingAll("simulated/", "Input/output error"));
      return errors.isEmpty()
          ? Optional.ofNullable(disk.lastFault()).map(FailedOperationTest::callers)
          : Optional.empty();
    } catch (IOException | RuntimeException | AssertionError e) {
      throw new AssertionError("After operation " + nth + " failed", e);
    }
  }

  private static String callers(IOException fault) {
    return List.of(fault.getStackTrace()).reversed().stream()
        .filter(
            frame ->
                frame.getClassName().matches("org\\.kithdb\\.internal\\.(?!disk\\.Simulated).*"))
        .map(frame -> frame.getClassName().replaceAll(".*\\.", "") + "." + frame.getMethodName())
        .collect(joining(" > "));
  }

  @Test
  void diskThatFillsAtAnySizeLosesNothingAndWorksOnceFreed() throws IOException {
    for (long free = 0; ; free += 400_009) {
      var disk = new SimulatedDisk();
      disk.leaveFreeBytes(free);
      List<StorageException> errors = ScriptedRun.survive(disk, free);
      if (!disk.hasFailed()) {
        assertThat(free).as("the space that the script needs").isGreaterThan(4 << 20);
        return;
      }
      assertThat(errors)
          .isNotEmpty()
          .allSatisfy(e -> assertThat(e).hasMessageContaining("No space left"));
    }
  }

  @Test
  void fullDiskFailsCheckpointsButStillOpensWithEveryCommit() {
    var disk = new SimulatedDisk();
    Database database = Databases.open(disk, Script.OPTIONS);
    Script.advance(database, 2);
    database.checkpoint();
    disk.leaveFreeBytes(0);

    Script.advance(database, 5);
    assertThatThrownBy(database::checkpoint).isInstanceOf(StorageException.class);
    Script.advance(database, 6);
    assertThatThrownBy(database::close).hasMessageContaining("No space left");

    try (Database reopened = Databases.open(disk, Script.OPTIONS)) {
      Script.assertPrefix(reopened, 6, 6);
      disk.heal();
    }
  }

  @ParameterizedTest(name = "in a checkpoint: {0}")
  @ValueSource(booleans = {false, true})
  void failedSyncIsNeverRetriedAndLeavesTheDatabaseReadOnly(boolean inCheckpoint) {
    var disk = new SimulatedDisk();
    var watched = new WatchedDisk(disk);
    try (Database database = Databases.open(watched, Script.OPTIONS)) {
      Script.advance(database, 4);
      disk.failSyncs(true);
      assertThatThrownBy(inCheckpoint ? database::checkpoint : () -> Script.advance(database, 5))
          .isInstanceOf(StorageException.class);
      disk.heal();
      List<String> synced = new CopyOnWriteArrayList<>();
      watched.watch(
          (action, file) -> {
            if (action == Action.SYNC) {
              synced.add(file);
            }
          });

      List<ThrowingCallable> writes =
          List.of(
              () -> database.update(Script::nextCommit),
              () -> database.writeAsync(WriteTx::commitNumber).join(),
              database::beginWrite);
      writes.forEach(write -> assertThatThrownBy(write).hasMessageContaining("read-only"));
      assertThatThrownBy(database::checkpoint).isInstanceOf(StorageException.class);
      Script.assertPrefix(database, 4, 4);
      assertThat(synced).isEmpty();
    }
    try (Database reopened = Databases.open(disk, Script.OPTIONS)) {
      Script.advance(reopened, 6);
      try (Database survivor = Databases.open(disk.afterPowerLoss(1), Script.OPTIONS)) {
        Script.assertPrefix(survivor, 6, 6);
      }
    }
  }
}
