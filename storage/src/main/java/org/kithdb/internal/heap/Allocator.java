package org.kithdb.internal.heap;

import java.nio.ByteBuffer;
import org.kithdb.internal.value.Encoder;

/**
 * Hands out 8-byte-aligned blocks of a heap's hot or cold extents.
 *
 * <p>Sizes are rounded up to a class: every multiple of 8 up to 128, then eight steps to each
 * doubling. Each class has a free list, linked through the blocks' first words. Blocks have no
 * header, so the caller says how large one is when freeing it.
 */
public final class Allocator {
  private static final int STEPS = 8;
  private static final int CLASSES = classOf(1L << 40) + 1;

  /** Free blocks this large are cut up before the heap is extended. */
  private static final long WORTH_CUTTING = 64 << 10;

  private final Heap heap;
  private final boolean cold;
  private final long[] firstFree = new long[CLASSES];

  /** The range that new blocks are cut from. */
  private long next;

  private long end;

  public Allocator(Heap heap, boolean cold) {
    this.heap = heap;
    this.cold = cold;
    if (!cold) {
      next = Heap.FIRST_FREE;
      end = Heap.EXTENT;
    }
  }

  /** The size of the block that a request gets. */
  public static long roundUp(long bytes) {
    return sizeOf(classOf(bytes));
  }

  private static int classOf(long bytes) {
    long words = (bytes - 1) >>> 3;
    int doublings = Math.max(0, 60 - Long.numberOfLeadingZeros(words));
    return doublings * STEPS + (int) (words >>> doublings);
  }

  private static long sizeOf(int sizeClass) {
    int doublings = Math.max(0, sizeClass / STEPS - 1);
    return (long) (sizeClass - doublings * STEPS + 1) << (doublings + 3);
  }

  /** Returns the offset of a block whose content is undefined. */
  public synchronized long allocate(long bytes) {
    int sizeClass = classOf(bytes);
    if (firstFree[sizeClass] != 0) {
      return pop(sizeClass);
    }
    long size = sizeOf(sizeClass);
    if (end - next < size) {
      refill(size);
    }
    assert next % Long.BYTES == 0 && next + size <= end;
    next += size;
    return next - size;
  }

  public synchronized void free(long offset, long bytes) {
    assert offset % Long.BYTES == 0 && offset >= Heap.FIRST_FREE : offset;
    int sizeClass = classOf(bytes);
    heap.putLong(offset, firstFree[sizeClass]);
    firstFree[sizeClass] = offset;
  }

  private long pop(int sizeClass) {
    long offset = firstFree[sizeClass];
    firstFree[sizeClass] = heap.getLong(offset);
    return offset;
  }

  private void refill(long size) {
    while (next < end) {
      long piece = sizeOf(classOf(end - next + 1) - 1);
      free(next, piece);
      next += piece;
    }
    for (int sizeClass = classOf(Math.max(size, WORTH_CUTTING)); sizeClass < CLASSES; sizeClass++) {
      if (firstFree[sizeClass] != 0) {
        next = pop(sizeClass);
        end = next + sizeOf(sizeClass);
        return;
      }
    }
    // Growing in proportion keeps the number of separate mappings far below the system's limit.
    long bytes = Math.ceilDiv(Math.max(size, heap.size() / 256), Heap.EXTENT) * Heap.EXTENT;
    next = heap.extend(bytes, cold);
    end = next + bytes;
  }

  public synchronized void save(Encoder out) {
    out.putLong(next).putLong(end);
    for (long offset : firstFree) {
      out.putLong(offset);
    }
  }

  public synchronized void restore(ByteBuffer in) {
    next = in.getLong();
    end = in.getLong();
    for (int sizeClass = 0; sizeClass < CLASSES; sizeClass++) {
      firstFree[sizeClass] = in.getLong();
    }
  }
}
