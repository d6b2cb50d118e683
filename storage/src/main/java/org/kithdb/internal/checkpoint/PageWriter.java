package org.kithdb.internal.checkpoint;

import static org.kithdb.internal.checkpoint.PageImage.PAGE_BYTES;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import org.kithdb.internal.disk.DiskFile;

/** Joins the writes of neighbouring pages into one. */
final class PageWriter {
  private final DiskFile file;
  private final MemorySegment run = Pages.buffer(Pages.PER_TRANSFER);
  private long start;
  private long length;

  PageWriter(DiskFile file) {
    this.file = file;
  }

  void write(long offset, MemorySegment page) throws IOException {
    if (offset != start + length || length == run.byteSize()) {
      flush();
      start = offset;
    }
    MemorySegment.copy(page, 0, run, length, PAGE_BYTES);
    length += PAGE_BYTES;
  }

  void flush() throws IOException {
    if (length > 0) {
      file.write(start, run.asSlice(0, length));
      length = 0;
    }
  }
}
