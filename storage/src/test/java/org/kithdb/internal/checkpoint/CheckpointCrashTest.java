package org.kithdb.internal.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.function.ObjLongConsumer;
import org.junit.jupiter.api.Test;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.SimulatedDisk;

class CheckpointCrashTest {
  @Test
  void powerCutAtEveryOperationLeavesTheOldCheckpointOrTheNew() {
    for (long n = 1; ; n++) {
      var disk = new SimulatedDisk();
      var heap = new ModelHeap();
      int written = 0;
      disk.cutPowerAt(n);
      try (Checkpoints checkpoints = Checkpoints.create(disk)) {
        for (; written < 4; written++) {
          heap.advanceAndWrite(checkpoints);
        }
        assertThat(disk.hasFailed()).isFalse();
        return;
      } catch (StorageException e) {
        recoverAndGoOn(disk.afterKill(), written, heap.commit, n);
        for (int seed = 0; seed < 4; seed++) {
          recoverAndGoOn(disk.afterPowerLoss(4 * n + seed), written, heap.commit, n);
        }
      }
    }
  }

  private static void recoverAndGoOn(SimulatedDisk disk, int oldest, int newest, long n) {
    boolean exists = Checkpoints.exists(disk);
    assertThat(Checkpoints.isEmpty(disk)).isEqualTo(!exists);
    try (Checkpoints checkpoints = exists ? Checkpoints.open(disk) : Checkpoints.create(disk)) {
      ModelHeap heap = exists ? ModelHeap.load(disk, checkpoints) : new ModelHeap();
      assertThat(heap.commit).as("after operation %s", n).isBetween(oldest, newest);
      heap.advanceAndWrite(checkpoints);
      assertThat(ModelHeap.verify(disk.afterPowerLoss(n))).isEqualTo(heap.commit);
    }
    assertThat(disk.openFiles()).isZero();
  }

  @Test
  void writeCanBeRepeatedWhicheverOperationFailed() {
    retryAfterEvery(SimulatedDisk::failOperation, 0);
    retryAfterEvery(SimulatedDisk::failOperation, 1);
  }

  @Test
  void writeCanBeRepeatedAfterTheDiskWasFull() {
    retryAfterEvery((disk, n) -> disk.leaveFreeBytes((n - 1) * 10_000), 1);
  }

  private static void retryAfterEvery(ObjLongConsumer<SimulatedDisk> fault, int written) {
    for (long n = 1; ; n++) {
      var disk = new SimulatedDisk();
      try (Checkpoints checkpoints = Checkpoints.create(disk)) {
        ModelHeap heap = failOneWrite(disk, checkpoints, fault, n, written);
        if (!disk.hasFailed()) {
          assertThat(n).isGreaterThan(5);
          return;
        }
        recoverAndGoOn(disk.afterKill(), written, written + 1, n);
        recoverAndGoOn(disk.afterPowerLoss(n), written, written + 1, n);
        if (!checkpoints.isBroken()) {
          heap.advanceAndWrite(checkpoints);
          assertThat(ModelHeap.verify(disk.afterPowerLoss(n))).isEqualTo(written + 2);
        }
      }
    }
  }

  private static ModelHeap failOneWrite(
      SimulatedDisk disk,
      Checkpoints checkpoints,
      ObjLongConsumer<SimulatedDisk> fault,
      long n,
      int written) {
    var heap = new ModelHeap();
    while (heap.commit < written) {
      heap.advanceAndWrite(checkpoints);
    }
    fault.accept(disk, n);
    try {
      heap.advanceAndWrite(checkpoints);
      assertThat(disk.hasFailed()).isFalse();
    } catch (StorageException e) {
      assertThat(disk.hasFailed()).isTrue();
    }
    disk.heal();
    return heap;
  }

  @Test
  void powerCutInARepeatedWriteIsSafeEvenIfTheFailedRenameHappened() {
    for (long n = 1; ; n++) {
      for (long cut = 1; cut < 40; cut += 3) {
        var disk = new SimulatedDisk();
        disk.letFailedRenamesHappen();
        try (Checkpoints checkpoints = Checkpoints.create(disk)) {
          ModelHeap heap = failOneWrite(disk, checkpoints, SimulatedDisk::failOperation, n, 1);
          if (!disk.hasFailed()) {
            return;
          }
          disk.cutPowerAt(cut);
          int oldest = 1;
          try {
            heap.advanceAndWrite(checkpoints);
            oldest = 3;
          } catch (StorageException e) {
            assertThat(e).hasMessageContaining("checkpoint");
          }
          assertThat(ModelHeap.verify(disk.afterKill())).isBetween(oldest, 3);
          assertThat(ModelHeap.verify(disk.afterPowerLoss(n * cut))).isBetween(oldest, 3);
        }
      }
    }
  }

  @Test
  void failedSyncIsNeverRetried() {
    var disk = new SimulatedDisk();
    try (Checkpoints checkpoints = Checkpoints.create(disk)) {
      ModelHeap heap = failOneWrite(disk, checkpoints, (d, _) -> d.failSyncs(true), 0, 1);
      long operations = disk.operations();

      assertThat(checkpoints.isBroken()).isTrue();
      assertThatThrownBy(() -> heap.advanceAndWrite(checkpoints)).hasMessageContaining("reopened");
      assertThat(disk.operations()).isEqualTo(operations);
    }
  }

  @Test
  void abandonedCreationNeverLooksLikeADatabase() throws IOException {
    for (long n = 1; ; n++) {
      var disk = new SimulatedDisk();
      Checkpoints checkpoints = Checkpoints.create(disk);
      disk.cutPowerAt(n);
      try {
        checkpoints.abandon();
        assertThat(disk.afterKill().list()).isEmpty();
        return;
      } catch (StorageException e) {
        for (int seed = 0; seed < 8; seed++) {
          assertThat(Checkpoints.isEmpty(disk.afterPowerLoss(seed))).isTrue();
        }
      }
    }
  }
}
