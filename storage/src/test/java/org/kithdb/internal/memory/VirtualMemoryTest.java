package org.kithdb.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kithdb.internal.memory.PosixAddressSpace.MAP_FIXED;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.error.LimitException;

class VirtualMemoryTest {
  private static final int BYTES = 1 << 16;

  @Test
  void reservationIsAlignedAndDiscardSparesNeighbours() {
    MemorySegment memory = VirtualMemory.reserve(1L << 30).asSlice(0, BYTES);
    VirtualMemory.commit(memory);
    VirtualMemory.adviseHugePages(memory);
    memory.fill((byte) 1);
    VirtualMemory.discard(memory.asSlice(0, 2));

    assertThat(memory.address() % (2 << 20)).isZero();
    assertThat(memory.asSlice(0, 3).toArray(JAVA_BYTE)).containsExactly(0, 0, 1);
  }

  @Test
  void impossibleReservationIsALimit() {
    assertThatThrownBy(() -> VirtualMemory.reserve(1L << 62)).isInstanceOf(LimitException.class);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void sharedFileWithNoRoomLeavesItsNameToTheCaller(@TempDir Path temp) throws IOException {
    Path file = Files.createFile(temp.resolve("f"));
    MemorySegment memory = VirtualMemory.reserve(BYTES);

    assertThatThrownBy(() -> VirtualMemory.shareFile(file, Long.MAX_VALUE - BYTES + 1, memory))
        .hasMessage("No space left on device");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void mappedFileIsPrivateAndDiscardsToZeros(@TempDir Path temp) throws IOException {
    byte[] content = new byte[2 * BYTES];
    Arrays.fill(content, BYTES, 2 * BYTES, (byte) 5);
    Path file = Files.write(temp.resolve("f"), content);
    MemorySegment memory = VirtualMemory.reserve(BYTES);

    assertThat(VirtualMemory.mapFile(file, true, BYTES, memory)).isTrue();
    memory.set(JAVA_BYTE, 0, (byte) 9);
    assertThat(VirtualMemory.mapFile(temp.resolve("absent"), true, 0, memory)).isFalse();
    assertThat(memory.asSlice(0, 2).toArray(JAVA_BYTE)).containsExactly(9, 5);
    assertThat(file).hasBinaryContent(content);

    VirtualMemory.discard(memory);
    assertThat(memory.toArray(JAVA_BYTE)).containsOnly(0);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void onlyCommittedMemoryIsWritableAndNoneIsDumped(@TempDir Path temp) throws IOException {
    MemorySegment memory = VirtualMemory.reserve(1L << 30);
    MemorySegment used = memory.asSlice(0, BYTES);
    assertThat(flagsAt(used)).contains("rd", "dd").doesNotContain("wr");
    assertThat(memory.get(JAVA_BYTE, 1L << 29)).isZero();

    VirtualMemory.commit(used);
    assertThat(flagsAt(used)).contains("wr", "dd");
    Path file = Files.write(temp.resolve("f"), new byte[BYTES]);
    assertThat(VirtualMemory.mapFile(file, true, 0, used)).isTrue();
    assertThat(flagsAt(used)).contains("wr", "dd");
    VirtualMemory.discard(used);
    assertThat(flagsAt(used)).contains("wr", "dd");
    assertThat(flagsAt(memory.asSlice(BYTES))).contains("dd").doesNotContain("wr");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void failedMappingLeavesNoHole() throws IOException {
    MemorySegment memory = VirtualMemory.reserve(BYTES);
    VirtualMemory.commit(memory);
    memory.fill((byte) 1);

    assertThat(PosixAddressSpace.replace(memory, failing(_ -> true, true))).isFalse();
    assertThat(PosixAddressSpace.replace(memory, failing(f -> f == MAP_FIXED, false))).isFalse();
    assertThat(memory.toArray(JAVA_BYTE)).containsOnly(1);

    assertThat(PosixAddressSpace.replace(memory, failing(f -> f == MAP_FIXED, true))).isTrue();
    assertThat(flagsAt(memory)).contains("wr", "dd");
    assertThat(memory.toArray(JAVA_BYTE)).containsOnly(0);
  }

  /** Zeros that cannot be mapped with some flags. A kernel may unmap the range before it fails. */
  private static PosixAddressSpace.Content failing(IntPredicate fails, boolean unmaps) {
    return (address, bytes, flags) -> {
      if (!fails.test(flags)) {
        return PosixAddressSpace.ZEROS.map(address, bytes, flags);
      }
      if (unmaps && flags == MAP_FIXED) {
        PosixAddressSpace.unmap(address, bytes);
      }
      return 0;
    };
  }

  /** The kernel's flags for the mapping in which a range starts. */
  private static List<String> flagsAt(MemorySegment range) throws IOException {
    boolean within = false;
    for (String line : Files.readAllLines(Path.of("/proc/self/smaps"))) {
      String[] words = line.split("[- ]");
      if (line.matches("[0-9a-f]+-[0-9a-f]+ .*")) {
        within =
            Long.parseUnsignedLong(words[0], 16) <= range.address()
                && range.address() < Long.parseUnsignedLong(words[1], 16);
      } else if (within && line.startsWith("VmFlags:")) {
        return List.of(words);
      }
    }
    return List.of();
  }
}
