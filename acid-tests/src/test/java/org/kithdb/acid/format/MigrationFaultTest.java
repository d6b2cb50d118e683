package org.kithdb.acid.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.acid.format.Fixture.FORMAT_1;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.acid.fault.WatchedDisk;
import org.kithdb.error.StorageException;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;

/** Wherever a migration stops, the folder is as format 1 left it, or whole in format 2. */
class MigrationFaultTest {
  private static final Map<String, String> ORIGINAL = FORMAT_1.onSimulatedDisk().fingerprint();

  /** The states that have been opened, since many faults leave the same. */
  private final Set<Map<String, String>> seen = new HashSet<>();

  private final Set<Integer> formats = new HashSet<>();

  @Test
  void killOrPowerCutAtAnyChange() {
    SimulatedDisk disk = FORMAT_1.onSimulatedDisk();
    WatchedDisk.Watcher crash =
        (action, _) -> {
          if (action != WatchedDisk.Action.READ) {
            assertWhole(disk.afterKill());
            assertWhole(disk.afterPowerLoss(disk.operations()));
          }
        };
    try (var _ = Databases.open(new WatchedDisk(disk, crash), Options.defaults())) {
      assertThat(formatOf(disk.afterPowerLoss(0))).isEqualTo(2);
    }
    assertThat(formats).containsExactlyInAnyOrder(1, 2);
  }

  @Test
  void failureOfAnyOperation() {
    for (int n = 1; ; n++) {
      SimulatedDisk disk = FORMAT_1.onSimulatedDisk();
      disk.letFailedRenamesHappen();
      disk.failOperation(n);
      try (var _ = Databases.open(disk, Options.defaults())) {
        disk.heal();
      } catch (StorageException _) {
        assertThat(disk.openFiles()).as("files open after operation %s", n).isZero();
      }
      if (!disk.hasFailed()) {
        break;
      }
      assertWhole(disk.afterPowerLoss(n));
      assertWhole(disk);
    }
    assertThat(formats).containsExactlyInAnyOrder(1, 2);
  }

  @Test
  void fullDiskLeavesNothingBehind() {
    SimulatedDisk disk = FORMAT_1.onSimulatedDisk();
    disk.leaveFreeBytes(3 << 19);
    assertThatThrownBy(() -> Databases.open(disk, Options.defaults()))
        .isInstanceOf(StorageException.class)
        .hasMessageContaining("No space left");
    assertThat(disk.fingerprint()).isEqualTo(ORIGINAL);
  }

  private void assertWhole(SimulatedDisk disk) {
    Map<String, String> files = disk.fingerprint();
    int format = formatOf(disk);
    formats.add(format);
    if (format == 1) {
      assertThat(files).containsAllEntriesOf(ORIGINAL);
      // Format 1's release would read any other log as its own.
      assertThat(files.keySet())
          .filteredOn(name -> name.matches("log-\\d+"))
          .allMatch(ORIGINAL::containsKey);
    }
    // New files have a random identity, so they are told apart by their length alone.
    files.replaceAll((_, print) -> print.substring(0, print.indexOf('/')));
    if (seen.add(files)) {
      try (Database database = Databases.open(disk, Options.defaults())) {
        FORMAT_1.assertHeldBy(database);
      }
      assertThat(disk.fingerprint().keySet())
          .filteredOn(name -> name.startsWith("graph"))
          .hasSize(1)
          .doesNotContain("graph");
    }
  }

  private static int formatOf(SimulatedDisk disk) {
    try (Checkpoints checkpoints = Checkpoints.open(disk)) {
      if (checkpoints.format() == 2) {
        checkpoints.verifyFiles();
      }
      return checkpoints.format();
    }
  }
}
