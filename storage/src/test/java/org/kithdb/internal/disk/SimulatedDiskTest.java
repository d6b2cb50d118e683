package org.kithdb.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The crash tests prove something only if the simulation really loses what it may. */
class SimulatedDiskTest {
  private final SimulatedDisk disk = new SimulatedDisk();

  @Test
  void unsyncedSectorsSurviveInEveryCombinationEvenAfterAKill() throws IOException {
    disk.setContent("f", new byte[1024]);
    disk.open("f").write(0, Bytes.allocate(1024).fill((byte) 1));

    Set<String> outcomes = new HashSet<>();
    for (int seed = 0; seed < 100; seed++) {
      byte[] left = disk.afterKill().afterPowerLoss(seed).content("f");
      outcomes.add(left[511] + "," + left[512]);
    }
    assertThat(outcomes).containsExactlyInAnyOrder("0,0", "0,1", "1,0", "1,1");
  }

  @Test
  void unsyncedRenameIsWholeOrAbsent() throws IOException {
    disk.setContent("a", new byte[1]);
    disk.rename("a", "b");

    Set<List<String>> outcomes = new HashSet<>();
    for (int seed = 0; seed < 20; seed++) {
      outcomes.add(disk.afterPowerLoss(seed).list());
    }
    assertThat(outcomes).containsExactlyInAnyOrder(List.of("a"), List.of("b"));
  }

  @Test
  void secondSyncDoesNotSaveWhatAFailedOneLost() throws IOException {
    disk.setContent("f", new byte[1]);
    DiskFile file = disk.open("f");
    file.write(0, Bytes.allocate(1).fill((byte) 1));
    disk.failOperation(1);
    assertThatIOException().isThrownBy(file::sync);
    file.sync();

    assertThat(disk.content("f")).containsExactly(1);
    assertThat(disk.afterPowerLoss(0).content("f")).containsExactly(0);
  }

  @Test
  void fullDiskTakesPartOfAWrite() throws IOException {
    DiskFile file = disk.create("f");
    disk.leaveFreeBytes(3);

    assertThatIOException().isThrownBy(() -> file.write(0, Bytes.allocate(8)));
    assertThat(file.size()).isEqualTo(3);
  }
}
