package org.kithdb.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.ObjLongConsumer;
import org.junit.jupiter.api.Test;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.SimulatedDisk;

class LogCrashTest {
  private static final int COMMITS = 6;

  /** Records of several sectors; the fourth does not fit in the first segment. */
  private final LogFixture fixture = new LogFixture(commit -> commit == 4 ? 1_040_000 : 5_000);

  /** Returns the last commit that was acknowledged. */
  private long work(SimulatedDisk disk, boolean sync) {
    fixture.heard = 0;
    try {
      Log.Tail tail = fixture.replay(disk);
      try (Log log = Log.open(disk, LogFixture.IDENTITY, tail, sync, fixture)) {
        fixture.commit(log, tail.lastCommit() + 1, COMMITS);
      }
    } catch (StorageException e) {
      assertThat(disk.hasFailed()).isTrue();
    }
    assertThat(disk.openFiles()).isZero();
    return fixture.heard;
  }

  private void surviveEvery(ObjLongConsumer<SimulatedDisk> fault, boolean sync) {
    for (long n = 1; ; n++) {
      SimulatedDisk disk = LogFixture.emptyLog();
      fault.accept(disk, n);
      long acknowledged = work(disk, sync);
      if (!disk.hasFailed()) {
        assertThat(acknowledged).isEqualTo(COMMITS);
        assertThat(disk.fingerprint()).containsKey("log-2");
        return;
      }
      recoverAndGoOn(disk.afterKill(), acknowledged, n);
      for (int seed = 0; seed < 3; seed++) {
        recoverAndGoOn(disk.afterPowerLoss(3 * n + seed), sync ? acknowledged : 0, n);
      }
    }
  }

  private void recoverAndGoOn(SimulatedDisk disk, long acknowledged, long n) {
    long recovered = fixture.replay(disk).lastCommit();
    assertThat(recovered).as("after operation %s", n).isGreaterThanOrEqualTo(acknowledged);
    fixture.open(disk, true).close();
    // What recovery has shown to readers must stay, and what it has dropped must stay away.
    assertThat(fixture.replay(disk.afterPowerLoss(n)).lastCommit()).isEqualTo(recovered);
    SimulatedDisk later = fixture.commitAndKill(disk, recovered + 1).afterPowerLoss(n);
    assertThat(fixture.replay(later).lastCommit()).isEqualTo(recovered + 1);
  }

  @Test
  void acknowledgedCommitsSurviveAFailureOfEveryOperation() {
    surviveEvery(SimulatedDisk::failOperation, true);
  }

  @Test
  void acknowledgedCommitsSurviveAPowerCutAtEveryOperation() {
    surviveEvery(SimulatedDisk::cutPowerAt, true);
  }

  @Test
  void withoutSyncsAPowerCutLeavesAPrefixAndNeverDamage() {
    surviveEvery(SimulatedDisk::cutPowerAt, false);
  }

  @Test
  void powerCutDuringRecoveryLosesNothing() {
    SimulatedDisk torn = fixture.commitAndKill(LogFixture.emptyLog(), 3);
    torn.flip("log-1", 12_000);
    for (long n = 1; ; n++) {
      SimulatedDisk disk = torn.afterKill();
      disk.cutPowerAt(n);
      long acknowledged = Math.max(2, work(disk, true));
      if (acknowledged > 2) {
        return;
      }
      recoverAndGoOn(disk.afterPowerLoss(n), acknowledged, n);
    }
  }

  @Test
  void fullDiskStopsTheLogAndLosesNothing() {
    SimulatedDisk disk = LogFixture.emptyLog();
    disk.leaveFreeBytes(100_000);
    try (Log log = fixture.open(disk, true)) {
      assertThatThrownBy(() -> fixture.commit(log, 1, COMMITS))
          .isInstanceOf(StorageException.class)
          .hasMessageContaining("No space left");
    }
    recoverAndGoOn(disk.afterKill(), 3, 0);
  }
}
