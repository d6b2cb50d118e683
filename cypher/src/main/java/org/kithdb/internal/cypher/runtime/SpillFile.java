package org.kithdb.internal.cypher.runtime;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import org.kithdb.internal.disk.DiskFile;

/** A temporary file that one thread appends to. It goes when it is closed or its statement ends. */
public final class SpillFile implements SpillSpace.Tenant {
  private final SpillSpace space;
  private final DiskFile file;
  private long size;

  SpillFile(SpillSpace space, DiskFile file) {
    this.space = space;
    this.file = file;
  }

  public static SpillFile create(Budget budget) {
    return budget.spillSpace().newFile();
  }

  public long size() {
    return size;
  }

  public void append(byte[] bytes, int length) {
    space.take(length);
    long offset = size;
    size += length;
    try {
      file.write(offset, MemorySegment.ofArray(bytes).asSlice(0, length));
    } catch (IOException e) {
      throw space.failed(e);
    }
  }

  public void read(long offset, byte[] bytes, int length) {
    try {
      file.read(offset, MemorySegment.ofArray(bytes).asSlice(0, length));
    } catch (IOException e) {
      throw space.failed(e);
    }
  }

  @Override
  public void close() {
    space.leave(this, size);
    try {
      file.close();
    } catch (IOException _) {
      // It could only say that bytes were lost, and nobody will read them.
    }
  }
}
