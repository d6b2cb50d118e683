package org.kithdb.internal.cypher.runtime;

import java.util.concurrent.atomic.AtomicLong;
import org.kithdb.error.LimitException;

/**
 * The heap that running statements share. Beside it lies a reserve for small statements alone, so
 * that they still run when large ones have taken all the rest.
 */
final class MemoryPool {
  /** Half of the heap, and a sixteenth in reserve. */
  static final MemoryPool PROCESS =
      new MemoryPool(Runtime.getRuntime().maxMemory() / 2, Runtime.getRuntime().maxMemory() / 16);

  /** A lease starts with this much uncounted, and grows by as much, so few rows touch the pool. */
  static final int STEP = 32 << 10;

  /** A statement is small if this many like it fit the reserve. */
  private static final int SMALL_IN_RESERVE = 8;

  private final long sharedBytes;
  private final long reserveBytes;
  private final AtomicLong shared = new AtomicLong();
  private final AtomicLong reserve = new AtomicLong();

  MemoryPool(long sharedBytes, long reserveBytes) {
    this.sharedBytes = sharedBytes;
    this.reserveBytes = reserveBytes;
  }

  /** For a statement with this limit of its own, which it may reach even if the pool is smaller. */
  Lease lease(long limit) {
    return new Lease(Math.max(sharedBytes, limit));
  }

  long used() {
    return shared.get() + reserve.get();
  }

  private static boolean take(AtomicLong used, long bytes, long capacity) {
    long before = used.getAndUpdate(now -> bytes <= capacity - now ? now + bytes : now);
    return bytes <= capacity - before;
  }

  /** One statement's part, used by one thread. It only grows, until it is closed. */
  final class Lease implements AutoCloseable {
    private final long capacity;
    private long fromShared;
    private long fromReserve;

    private Lease(long capacity) {
      this.capacity = capacity;
    }

    /** Grows by at least {@code bytes}, or throws. */
    void grow(long bytes) {
      long more = Math.max(bytes, STEP);
      if (take(shared, more, capacity)) {
        fromShared += more;
      } else if (more <= reserveBytes / SMALL_IN_RESERVE - size()
          && take(reserve, more, reserveBytes)) {
        fromReserve += more;
      } else {
        throw new LimitException(
            ("The running queries together need more than their %,d MiB of memory."
                    + " Try again when fewer are running, or give Java a larger heap.")
                .formatted(capacity >> 20));
      }
    }

    long size() {
      return STEP + fromShared + fromReserve;
    }

    @Override
    public void close() {
      if (size() > STEP) {
        shared.addAndGet(-fromShared);
        reserve.addAndGet(-fromReserve);
        fromShared = 0;
        fromReserve = 0;
      }
    }
  }
}
