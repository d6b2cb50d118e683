package org.kithdb.internal.cypher.runtime;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;
import org.kithdb.error.LimitException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.disk.FileErrors;
import org.kithdb.internal.disk.ScratchSpace;

/**
 * One statement's temporary files, for any of its threads. It limits their size, and closes those
 * that are still open when the statement ends.
 */
final class SpillSpace implements AutoCloseable {
  /** Something that takes room here until it is closed. */
  interface Tenant extends AutoCloseable {
    @Override
    void close();
  }

  private static final long TIMES_THE_MEMORY_LIMIT = 256;
  private static final long LEAST_LIMIT = 1 << 30;
  private static final long BYTES_BETWEEN_CHECKS = 1 << 20;

  private final ScratchSpace scratch;
  private final long limit;
  private final Set<Tenant> tenants = new HashSet<>();
  private long used;
  private long untilCheck;

  SpillSpace(ScratchSpace scratch, long memoryLimit) {
    this.scratch = scratch;
    limit =
        TIMES_THE_MEMORY_LIMIT
            * Math.clamp(
                memoryLimit,
                LEAST_LIMIT / TIMES_THE_MEMORY_LIMIT,
                Long.MAX_VALUE / TIMES_THE_MEMORY_LIMIT);
  }

  SpillFile newFile() {
    try {
      return admit(new SpillFile(this, scratch.create()));
    } catch (IOException e) {
      throw failed(e);
    }
  }

  /** Zeros, which count until {@link #leave}. */
  MemorySegment map(long bytes, Arena arena) {
    take(bytes);
    try {
      return scratch.map(bytes, arena);
    } catch (IOException e) {
      throw failed(e);
    }
  }

  synchronized <T extends Tenant> T admit(T tenant) {
    tenants.add(tenant);
    return tenant;
  }

  synchronized void leave(Tenant tenant, long bytes) {
    if (tenants.remove(tenant)) {
      used -= bytes;
    }
  }

  /**
   * Counts bytes that are about to be written. A statement leaves as much of the disk free as it
   * takes, so any number of them together still leave room for the database.
   */
  synchronized void take(long bytes) {
    if (bytes > limit - used) {
      throw new LimitException(
          ("The query needs more than its %,d MiB of temporary files."
                  + " Filter earlier, add a LIMIT, or raise its memory limit.")
              .formatted(limit >> 20));
    }
    untilCheck -= bytes;
    if (untilCheck < 0) {
      if (scratch.freeBytes() - bytes < used + bytes) {
        throw new LimitException(
            ("The query's temporary files would take more than half of the free space in %s."
                    + " Filter earlier, add a LIMIT, or free some space there.")
                .formatted(scratch.describe()));
      }
      untilCheck = BYTES_BETWEEN_CHECKS;
    }
    used += bytes;
  }

  StorageException failed(IOException cause) {
    return FileErrors.failed("use a query's temporary file in " + scratch.describe(), cause);
  }

  @Override
  public synchronized void close() {
    new ArrayList<>(tenants).forEach(Tenant::close);
  }
}
