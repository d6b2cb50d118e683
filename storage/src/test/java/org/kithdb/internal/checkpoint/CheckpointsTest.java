package org.kithdb.internal.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.checkpoint.PageImage.PAGE_BYTES;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.error.DamagedFileException;
import org.kithdb.error.KithException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.Bytes;
import org.kithdb.internal.disk.DiskFile;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.memory.VirtualMemory;

class CheckpointsTest {
  private static SimulatedDisk database() {
    var disk = new SimulatedDisk();
    try (Checkpoints checkpoints = Checkpoints.create(disk)) {
      ModelHeap.at(1).advanceAndWrite(checkpoints);
    }
    return disk;
  }

  /** A database that was killed when commit 3 was published, with pages 1 and 3 yet to fold. */
  private static SimulatedDisk databaseWithCarriedPages() {
    for (long n = 1; ; n++) {
      SimulatedDisk disk = database();
      try (Checkpoints checkpoints = Checkpoints.open(disk)) {
        ModelHeap heap = ModelHeap.load(disk, checkpoints);
        disk.cutPowerAt(n);
        assertThatThrownBy(() -> heap.advanceAndWrite(checkpoints))
            .isInstanceOf(StorageException.class);
        if (checkpoints.commit() == 3) {
          return disk.afterKill();
        }
      }
    }
  }

  private static void assertDamaged(SimulatedDisk disk, String... words) {
    Map<String, String> before = disk.fingerprint();
    assertThat(Checkpoints.exists(disk)).isTrue();
    assertThatThrownBy(() -> ModelHeap.verify(disk))
        .isInstanceOf(DamagedFileException.class)
        .hasMessageContainingAll(words);
    assertThat(disk.fingerprint()).isEqualTo(before);
    assertThat(disk.openFiles()).isZero();
  }

  @Test
  void everyFlippedByteOfTheCheckpointIsNamed() {
    SimulatedDisk disk = databaseWithCarriedPages();
    int length = disk.content("checkpoint").length;
    for (int offset = 0; offset < length; offset += offset < 150 ? 1 : 5_000) {
      disk.flip("checkpoint", offset);
      assertDamaged(disk, "checkpoint is damaged at byte", "expected", "found");
      disk.flip("checkpoint", offset);
    }
  }

  @Test
  void flippedByteInAnyPageIsNamedOnOpenAndCheck() throws IOException {
    SimulatedDisk disk = database();
    for (int page = 0; page < 9; page++) {
      disk.flip("graph", page * PAGE_BYTES + 99);
      assertDamaged(disk, "graph is damaged at byte " + page * PAGE_BYTES + ":");
      disk.flip("graph", page * PAGE_BYTES + 99);
    }
    try (Checkpoints checkpoints = Checkpoints.open(disk)) {
      checkpoints.verifyFiles();
      disk.flip("graph", PAGE_BYTES);
      assertThatThrownBy(checkpoints::verifyFiles).isInstanceOf(DamagedFileException.class);
    }
  }

  @Test
  void missingShortenedAndForeignFilesAreNamed() throws IOException {
    SimulatedDisk other = database();
    for (String name : other.list()) {
      SimulatedDisk disk = database();
      byte[] content = disk.content(name);
      String identity = identityOf(disk);
      for (int length : new int[] {0, 40, content.length - 1}) {
        disk.setContent(name, Arrays.copyOf(content, length));
        assertDamaged(disk, name, "cut short");
      }
      disk.setContent(name, other.content(name));
      assertDamaged(disk, name, identity, identityOf(other));
      disk.delete(name);
      assertDamaged(disk, name + " is missing");
      assertThatThrownBy(() -> Checkpoints.create(disk)).isExactlyInstanceOf(KithException.class);
    }
  }

  private static String identityOf(SimulatedDisk disk) {
    try (Checkpoints checkpoints = Checkpoints.open(disk)) {
      return checkpoints.identity().toString();
    }
  }

  @Test
  void aSpilledPageMayBeWipedBeforeTheFirstCheckpoint() {
    var disk = new SimulatedDisk();
    ModelHeap heap = ModelHeap.at(1);
    try (Checkpoints checkpoints = Checkpoints.create(disk)) {
      heap.fill(3, 7);
      checkpoints.spill(heap);
      heap.fill(3, 0);
      heap.advanceAndWrite(checkpoints);
    }
    assertThat(ModelHeap.verify(disk)).isEqualTo(2);
  }

  @Test
  void spilledPagesAloneAreNoDatabase() {
    var disk = new SimulatedDisk();
    try (Checkpoints checkpoints = Checkpoints.create(disk)) {
      checkpoints.spill(ModelHeap.at(1));
      assertThat(Checkpoints.exists(disk.afterKill())).isFalse();
    }
  }

  @Test
  void swappedFilesAreRefused() {
    SimulatedDisk disk = database();
    disk.setContent("checkpoint", disk.content("graph"));

    assertDamaged(disk, "expected a checkpoint file");
  }

  @Test
  void carriedPagesOverrideTornOnesAndMustBeOfferedAgain() {
    SimulatedDisk disk = databaseWithCarriedPages();
    disk.flip("graph", PAGE_BYTES);
    Map<String, String> before = disk.fingerprint();
    try (Checkpoints checkpoints = Checkpoints.open(disk)) {
      assertThat(ModelHeap.load(disk, checkpoints).changedPages()).containsExactly(1, 3);
      assertThatThrownBy(() -> new ModelHeap().advanceAndWrite(checkpoints))
          .isInstanceOf(IllegalArgumentException.class);
    }
    assertThat(disk.fingerprint()).isEqualTo(before);
  }

  @Test
  void watermarksComeBack() {
    var disk = new SimulatedDisk();
    var marks = new Watermarks(3, 77);
    try (Checkpoints checkpoints = Checkpoints.create(disk)) {
      checkpoints.setWatermarks(marks);
      ModelHeap.at(1).advanceAndWrite(checkpoints);
    }
    try (Checkpoints checkpoints = Checkpoints.open(disk)) {
      assertThat(checkpoints.watermarks()).isEqualTo(marks);
    }
    assertThat(ModelHeap.verify(disk)).isEqualTo(2);
  }

  @Test
  void strangersFileIsNeitherADatabaseNorALeftover() throws IOException {
    var disk = new SimulatedDisk();
    disk.setContent("log-notes.txt", new byte[1]);

    assertThat(Checkpoints.exists(disk)).isFalse();
    assertThat(Checkpoints.isEmpty(disk)).isFalse();
    Checkpoints.create(disk).abandon();
    assertThat(disk.list()).containsExactly("log-notes.txt");
  }

  /** A heap in which page n starts with the number n. */
  private record NumberedPages(int pageCount) implements PageImage {
    @Override
    public int[] changedPages() {
      return IntStream.range(1, pageCount).toArray();
    }

    @Override
    public void read(int page, MemorySegment target) {
      target.fill((byte) 0).set(Bytes.INT, 0, page);
    }
  }

  @Test
  void largeHeapLoadsFromRealFilesForAnInterruptedCaller(@TempDir Path temp) throws IOException {
    int pages = 2_100;
    var disk = new LocalDisk(temp);
    MemorySegment heap = VirtualMemory.reserve(Pages.bytes(pages));
    VirtualMemory.commit(heap);
    Thread.currentThread().interrupt();
    try (Checkpoints created = Checkpoints.create(disk)) {
      created.write(new NumberedPages(pages), 1, created.logPosition(), new byte[0]);
      try (Checkpoints opened = Checkpoints.open(disk)) {
        assertThat(opened.load(heap, page -> page / 128 % 2 == 0)).isEmpty();
        for (int page = 0; page < pages; page++) {
          assertThat(heap.get(Bytes.INT, Pages.bytes(page))).isEqualTo(page);
        }
        MemorySegment range = Pages.slice(heap, 128, 128);
        range.set(Bytes.INT, 0, -1);
        opened.verifyFiles();
        assertThat(opened.remap(Pages.bytes(128), range)).isEqualTo(opened.canMap());
        assertThat(range.get(Bytes.INT, 0)).isEqualTo(opened.canMap() ? 128 : -1);

        try (DiskFile graph = disk.open("graph")) {
          graph.write(Pages.bytes(2_000), Bytes.allocate(4));
        }
        assertThatThrownBy(opened::verifyFiles).hasMessageContaining("byte " + Pages.bytes(2_000));
      }
    } finally {
      assertThat(Thread.interrupted()).isTrue();
      VirtualMemory.discard(heap);
    }
  }
}
