package org.kithdb.internal.heap;

import java.lang.ref.Cleaner;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.kithdb.internal.memory.VirtualMemory;

/**
 * Memory for one large task, which the system gets back as soon as it ends. On Java's heap it would
 * stay resident as garbage, beside that of every task before it.
 */
public final class WorkingMemory implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final long LARGEST_REGION = 64 << 20;

  private final List<Region> regions;

  /** Also runs if the task fails before it can close this. */
  private final Cleaner.Cleanable release;

  private long next;
  private long end;

  public WorkingMemory() {
    List<Region> taken = new CopyOnWriteArrayList<>();
    regions = taken;
    release = CLEANER.register(this, () -> taken.forEach(Region::close));
  }

  /** Returns the address of a block of zeros, of at most {@link Region#ALIGNMENT} bytes. */
  public long allocate(int bytes) {
    if (end - next < bytes) {
      boolean first = regions.isEmpty();
      Region region =
          Region.take(
              first ? Region.ALIGNMENT : Math.min(2 * regions.getLast().bytes(), LARGEST_REGION));
      regions.add(region);
      var memory = region.commit(0, region.bytes());
      if (!first) {
        VirtualMemory.adviseHugePages(memory);
      }
      next = region.address();
      end = next + region.bytes();
    }
    next += bytes;
    return next - bytes;
  }

  public void putInt(long address, int value) {
    Memory.putInt(address, value);
  }

  @Override
  public void close() {
    release.clean();
  }
}
