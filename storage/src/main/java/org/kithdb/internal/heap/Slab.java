package org.kithdb.internal.heap;

/** Lets one thread of a bulk load cut small blocks from a large one, without taking a lock. */
public final class Slab {
  private static final long BYTES = 32 << 10;

  private final Allocator allocator;
  private long next;
  private long end;

  public Slab(Allocator allocator) {
    this.allocator = allocator;
  }

  /** As {@link Allocator#allocate}, and the block can be freed there. */
  public long allocate(long bytes) {
    long size = Allocator.roundUp(bytes);
    if (size > BYTES / 32) {
      return allocator.allocate(size);
    }
    if (end - next < size) {
      next = allocator.allocate(BYTES);
      end = next + BYTES;
    }
    next += size;
    return next - size;
  }
}
