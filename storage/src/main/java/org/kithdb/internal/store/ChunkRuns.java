package org.kithdb.internal.store;

import org.kithdb.internal.heap.Allocator;

/**
 * Lays one array's chunks side by side, while a load fills many arrays in step. A task that then
 * reads one array keeps few large pages in memory, and not a part of every page of the table.
 */
final class ChunkRuns {
  private static final long LONGEST_RUN = 2 << 20;

  /** A run is at most this part of what came before it, which bounds the waste at the end. */
  private static final int GROWTH_DIVISOR = 16;

  private final Allocator allocator;
  private final long chunkBytes;
  private long allocated;
  private long next;
  private long end;

  ChunkRuns(Allocator allocator, long chunkBytes) {
    this.allocator = allocator;
    this.chunkBytes = chunkBytes;
  }

  /** The offset of a chunk whose content is undefined, and which can be freed alone. */
  long allocate() {
    if (next == end) {
      long bytes =
          Math.clamp(Long.highestOneBit(allocated / GROWTH_DIVISOR), chunkBytes, LONGEST_RUN);
      next = allocator.allocate(bytes);
      end = next + bytes;
      allocated += bytes;
    }
    next += chunkBytes;
    return next - chunkBytes;
  }

  void freeUnused() {
    for (; next < end; next += chunkBytes) {
      allocator.free(next, chunkBytes);
    }
  }
}
