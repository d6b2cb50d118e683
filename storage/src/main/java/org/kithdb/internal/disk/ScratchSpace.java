package org.kithdb.internal.disk;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;

/**
 * A place for files that are never durable. Only their owner can read them, and the system removes
 * them once they are closed or the process ends, however it does.
 */
public interface ScratchSpace {
  /** Java's folder for temporary files. */
  static ScratchSpace temporary() {
    return new ScratchFolder(Path.of(System.getProperty("java.io.tmpdir")));
  }

  /** An empty file. */
  DiskFile create() throws IOException;

  /** Zeros that can be overwritten, in a file that lasts until the arena is closed. */
  MemorySegment map(long bytes, Arena arena) throws IOException;

  /** Lays such a file over part of a reservation, until that is discarded. */
  default void share(MemorySegment target) throws IOException {
    throw new IOException("The file cannot be mapped");
  }

  long freeBytes();

  /** How a message to the user names the place. */
  String describe();
}
