package org.kithdb.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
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
  @DisabledOnOs(OS.WINDOWS)
  void mappedFileIsPrivateAndDiscardsToZeros(@TempDir Path temp) throws IOException {
    byte[] content = new byte[2 * BYTES];
    Arrays.fill(content, BYTES, 2 * BYTES, (byte) 5);
    Path file = Files.write(temp.resolve("f"), content);
    MemorySegment memory = VirtualMemory.reserve(BYTES);

    assertThat(VirtualMemory.mapFile(file, BYTES, memory)).isTrue();
    memory.set(JAVA_BYTE, 0, (byte) 9);
    assertThat(VirtualMemory.mapFile(temp.resolve("absent"), 0, memory)).isFalse();
    assertThat(memory.asSlice(0, 2).toArray(JAVA_BYTE)).containsExactly(9, 5);
    assertThat(file).hasBinaryContent(content);

    VirtualMemory.discard(memory);
    assertThat(memory.toArray(JAVA_BYTE)).containsOnly(0);
  }
}
