package org.kithdb.internal.checkpoint;

import static org.kithdb.internal.checkpoint.PageImage.PAGE_BYTES;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.kithdb.internal.disk.Bytes;

/** Arithmetic on pages. */
final class Pages {
  /** Pages to a read or write: enough to spread the call's cost, few enough to stay in cache. */
  static final int PER_TRANSFER = 16;

  private static final MemorySegment ZEROS = Bytes.allocate(PAGE_BYTES);
  static final int ZERO_CHECKSUM = Bytes.checksum(ZEROS);

  private Pages() {}

  static long bytes(int pages) {
    return (long) pages * PAGE_BYTES;
  }

  static MemorySegment slice(MemorySegment pages, int first, int count) {
    return pages.asSlice(bytes(first), bytes(count));
  }

  static MemorySegment buffer(int pages) {
    return Arena.ofAuto().allocate(bytes(pages), Long.BYTES);
  }

  static boolean isZero(MemorySegment page) {
    return page.mismatch(ZEROS) < 0;
  }
}
