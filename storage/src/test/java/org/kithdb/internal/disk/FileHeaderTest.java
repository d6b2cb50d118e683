package org.kithdb.internal.disk;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.kithdb.error.DamagedFileException;
import org.kithdb.error.UnsupportedFormatException;

class FileHeaderTest {
  @Test
  void newerFormatIsToldFromADamagedVersion() {
    byte[] bytes = new byte[FileHeader.BYTES];
    MemorySegment header = MemorySegment.ofArray(bytes);
    FileHeader.GRAPH.put(header, new UUID(1, 2));
    header.set(Bytes.INT, FileHeader.VERSION, 3);
    var disk = new SimulatedDisk();

    disk.setContent("graph", bytes);
    assertThatThrownBy(() -> FileHeader.GRAPH.read(disk.open("graph"), "graph"))
        .isInstanceOf(DamagedFileException.class);

    header.set(
        Bytes.INT, FileHeader.CHECKSUM, Bytes.checksum(header.asSlice(0, FileHeader.CHECKSUM)));
    disk.setContent("graph", bytes);
    assertThatThrownBy(() -> FileHeader.GRAPH.read(disk.open("graph"), "graph"))
        .isInstanceOf(UnsupportedFormatException.class)
        .hasMessageContaining("graph has format version 3");
  }
}
