package org.kithdb.internal.disk;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** An open file, for any number of threads. Changes are durable only after {@link #sync}. */
public interface DiskFile extends Closeable {
  /** Fills {@code target}, or throws {@link java.io.EOFException}. */
  void read(long offset, MemorySegment target) throws IOException;

  /** Writes all of {@code source}. After a failure, any part of it may have been written. */
  void write(long offset, MemorySegment source) throws IOException;

  long size() throws IOException;

  /** Shortens the file to {@code size}, if it is longer. */
  void truncate(long size) throws IOException;

  /** Lengthens the file to {@code size} with zeros that need take no space, if it is shorter. */
  void extend(long size) throws IOException;

  /** Makes the content and the length durable. After a failure, a second success proves nothing. */
  void sync() throws IOException;

  /**
   * Lays a private, copy-on-write view of the file over {@code target}, which must be part of a
   * reservation of virtual memory. The view outlives this handle.
   *
   * @return false where that is not possible
   */
  boolean map(long offset, MemorySegment target);

  /** As {@link #map}, but stores go to the file, which is lengthened to hold them. */
  default void share(long offset, MemorySegment target) throws IOException {
    throw new IOException("The file cannot be mapped");
  }
}
