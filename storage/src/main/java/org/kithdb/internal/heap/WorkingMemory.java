package org.kithdb.internal.heap;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.memory.VirtualMemory;

/**
 * Memory for one large task, which the system gets back as soon as it ends. On Java's heap it would
 * stay resident as garbage, beside that of every task before it.
 */
public final class WorkingMemory implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final long LARGEST_USUAL_REGION = 64 << 20;

  private final @Nullable Pager pager;
  private final List<Region> regions;

  /** Also runs if the task fails before it can close this. */
  private final Cleaner.Cleanable release;

  private long next;
  private long end;

  public WorkingMemory(@Nullable Pager pager) {
    this.pager = pager;
    List<Region> taken = new CopyOnWriteArrayList<>();
    regions = taken;
    release = CLEANER.register(this, () -> taken.forEach(region -> free(region, pager)));
  }

  private static void free(Region region, @Nullable Pager pager) {
    if (pager != null) {
      pager.forget(region);
    }
    region.close();
  }

  /** Returns the address of a block of zeros. Thread-safe. */
  public synchronized long allocate(long bytes) {
    if (regions.isEmpty() || end - next < bytes) {
      long usual =
          regions.isEmpty()
              ? Region.ALIGNMENT
              : Math.min(2 * regions.getLast().bytes(), LARGEST_USUAL_REGION);
      addRegion(Math.max(usual, bytes));
    }
    next += bytes;
    return next - bytes;
  }

  private void addRegion(long bytes) {
    Region region = Region.take(bytes);
    regions.add(region);
    if (region.bytes() < bytes) {
      throw new LimitException("This process has too little address space. Raise its limits.");
    }
    MemorySegment memory = region.commit(0, region.bytes());
    if (region.bytes() > Region.ALIGNMENT) {
      if (pager != null) {
        pager.backWorkingMemory(memory);
      } else {
        VirtualMemory.adviseHugePages(memory);
      }
    }
    next = region.address();
    end = next + region.bytes();
  }

  public void putInt(long address, int value) {
    Memory.putInt(address, value);
  }

  @Override
  public void close() {
    release.clean();
  }
}
