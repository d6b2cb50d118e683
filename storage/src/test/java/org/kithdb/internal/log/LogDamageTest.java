package org.kithdb.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.log.LogFixture.IDENTITY;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.kithdb.error.DamagedFileException;
import org.kithdb.internal.disk.SimulatedDisk;

class LogDamageTest {
  /** With its header and its record's length, a frame has 48 bytes and no padding. */
  private final LogFixture small = new LogFixture(_ -> 12);

  /** One record fills the first segment, and two the second. */
  private final LogFixture large = new LogFixture(_ -> 700_000);

  private static void assertDamaged(LogFixture fixture, SimulatedDisk disk, String... words) {
    Map<String, String> before = disk.fingerprint();
    assertThatThrownBy(() -> fixture.replay(disk))
        .isInstanceOf(DamagedFileException.class)
        .hasMessageContainingAll(words);
    assertThat(disk.fingerprint()).isEqualTo(before);
  }

  @Test
  void everyFlippedByteOfAClosedLogIsNamed() {
    SimulatedDisk disk = LogFixture.emptyLog();
    long end;
    try (Log log = small.open(disk, true)) {
      small.commit(log, 1, 2);
      end = log.position().offset();
    }
    for (int offset = 0; offset < end; offset++) {
      disk.flip("log-1", offset);
      assertDamaged(small, disk, "log-1 is damaged at byte", "expected", "found");
      disk.flip("log-1", offset);
    }
  }

  @Test
  void tornTailIsDroppedAndOverwritten() {
    var fixture = new LogFixture(_ -> 5_000);
    SimulatedDisk disk = fixture.commitAndKill(LogFixture.emptyLog(), 2);
    byte[] content = disk.content("log-1");
    Arrays.fill(content, 7_500, content.length, (byte) 0);
    disk.setContent("log-1", content);
    assertThat(fixture.replay(disk).lastCommit()).isEqualTo(1);

    var shorter = new LogFixture(commit -> commit == 1 ? 5_000 : 10);
    assertThat(shorter.replay(shorter.commitAndKill(disk, 3)).lastCommit()).isEqualTo(3);
  }

  @Test
  void everyMissingOrShortenedSegmentIsNamed() throws IOException {
    SimulatedDisk whole = large.commitAndKill(LogFixture.emptyLog(), 4);
    assertThat(whole.list()).containsExactly("log-1", "log-2", "log-3");
    for (String name : whole.list()) {
      SimulatedDisk disk = whole.afterKill();
      byte[] content = disk.content(name);
      for (int length : new int[] {0, 40, 48, content.length - 1}) {
        disk.setContent(name, Arrays.copyOf(content, length));
        assertDamaged(large, disk, name, "cut short");
      }
      disk.delete(name);
      assertDamaged(large, disk, name + " is missing");
    }
  }

  @Test
  void lostSealIsDamageOnceTheNextSegmentIsInUse() {
    SimulatedDisk disk = large.commitAndKill(LogFixture.emptyLog(), 2);
    long seal = Segment.FIRST_FRAME + Frame.padded(Frame.HEADER_BYTES + Integer.BYTES + 700_000);
    disk.flip("log-1", (int) seal);

    assertDamaged(large, disk, "log-1 is damaged at byte " + seal, "log-2");
  }

  @Test
  void segmentUnderAnothersNameIsRefused() {
    SimulatedDisk disk = large.commitAndKill(LogFixture.emptyLog(), 2);
    disk.setContent("log-1", disk.content("log-2"));

    assertDamaged(large, disk, "log-1", "expected segment 1, found 2");
  }

  @Test
  void logOfAnotherDatabaseIsRefusedWithBothIdentities() {
    var disk = new SimulatedDisk();
    var other = new UUID(2, 2);
    Log.create(disk, other);

    assertDamaged(small, disk, "log-1", other.toString(), IDENTITY.toString());
  }

  @Test
  void gapInTheCommitsIsDamage() {
    SimulatedDisk disk = LogFixture.emptyLog();
    try (Log log = Log.open(disk, IDENTITY, small.replay(disk, LogFixture.START, 5), true, small)) {
      small.commit(log, 6, 6);
    }
    assertDamaged(small, disk, "expected commit 1, found commit 6");
  }
}
