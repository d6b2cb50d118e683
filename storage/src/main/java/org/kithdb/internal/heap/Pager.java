package org.kithdb.internal.heap;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.kithdb.error.KithException;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.disk.ScratchSpace;
import org.kithdb.internal.memory.VirtualMemory;
import org.kithdb.internal.os.ResidentSet;

/**
 * Keeps a bulk load within a memory limit, by building it in files: the heap in the unpublished
 * data file, and {@link WorkingMemory} in scratch files.
 *
 * <p>Those are mapped shared, so every page is one that the system can write out and drop. Near the
 * limit, a thread also takes them all out of the process, and those still in use fault back in from
 * the system's cache. Neither stops the load's threads, which need know nothing of it.
 */
public final class Pager implements AutoCloseable {
  private static final long POLL_NANOS = 5_000_000;

  private final long limit;
  private final Checkpoints dataFile;
  private final ScratchSpace scratch;
  private final Thread thread =
      Thread.ofPlatform().name("kith-pager").daemon().unstarted(this::run);

  /** Guarded by this. A range must leave before it is anything but a shared file. */
  private final List<MemorySegment> shared = new ArrayList<>();

  private volatile boolean closed;

  /** It must be closed before the heap is. */
  public Pager(long limit, Checkpoints dataFile, ScratchSpace scratch) {
    if (!VirtualMemory.canShareFiles()) {
      throw new KithException(
          "A bulk load can keep to a memory limit only on Linux. Leave it out.");
    }
    this.limit = limit;
    this.dataFile = dataFile;
    this.scratch = scratch;
    thread.start();
  }

  void backExtents(long offset, MemorySegment extents) {
    dataFile.share(offset, extents);
    add(extents);
  }

  void backWorkingMemory(MemorySegment region) {
    try {
      scratch.share(region);
    } catch (IOException e) {
      throw FileErrors.failed("write a temporary file in " + scratch.describe(), e);
    }
    add(region);
  }

  private synchronized void add(MemorySegment range) {
    shared.add(range);
  }

  synchronized void forget(Region region) {
    shared.remove(Memory.slice(region.address(), region.bytes()));
  }

  private void run() {
    try {
      long othersFiles = ResidentSet.now().fileBytes();
      while (!closed) {
        LockSupport.parkNanos(POLL_NANOS);
        ResidentSet now = ResidentSet.now();
        // The load gets a quarter of the limit, however much else the process holds.
        if (now.bytes() > limit / 5 * 4 && now.fileBytes() - othersFiles > limit / 4) {
          dropPages();
        }
      }
    } catch (IOException _) {
      // Without /proc, the system still takes the pages back when it needs them.
    }
  }

  private synchronized void dropPages() {
    shared.forEach(VirtualMemory::dropSharedPages);
  }

  @Override
  public synchronized void close() {
    closed = true;
    shared.clear();
  }
}
