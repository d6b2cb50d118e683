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

  private static final int STEPS_IN_LIMIT = 32;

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
    return new Lease(limit);
  }

  long used() {
    return shared.get() + reserve.get();
  }

  private static boolean take(AtomicLong used, long bytes, long capacity) {
    long before = used.getAndUpdate(now -> bytes <= capacity - now ? now + bytes : now);
    return bytes <= capacity - before;
  }

  private static String describe(long bytes) {
    return bytes < 1 << 20 ? "%,d bytes".formatted(bytes) : "%,d MiB".formatted(bytes >> 20);
  }

  /** One statement's part, which all of its threads draw on. */
  final class Lease implements AutoCloseable {
    final long limit;

    /** What the statement's budgets were granted. All but the first step came from the pool. */
    private long size;

    private long fromShared;
    private long fromReserve;

    private Lease(long limit) {
      this.limit = limit;
      size = step();
    }

    /** The size at first. It is small beside the limit, so that no thread starves another. */
    long step() {
      return Math.min(STEP, limit / STEPS_IN_LIMIT);
    }

    /** Grows by at least {@code bytes}, and returns by how much, or throws. */
    synchronized long grow(long bytes) {
      if (bytes > limit - size) {
        throw new LimitException(
            ("The query needs more than its %s of memory."
                    + " Filter earlier, add a LIMIT, or raise the limit.")
                .formatted(describe(limit)));
      }
      long more = Math.clamp(step(), bytes, limit - size);
      if (!growShared(more, capacity()) && !growReserve(more)) {
        throw new LimitException(
            ("The running queries together need more than their %,d MiB of memory."
                    + " Try again when fewer are running, or give Java a larger heap.")
                .formatted(capacity() >> 20));
      }
      return more;
    }

    /**
     * As {@link #grow} for memory that the statement can do without, but returns 0 if it must. It
     * leaves as much of the pool free as the statement then has, so n hungry statements settle at
     * 1/(n+1) of it each. However many they are, they leave a quarter for what cannot spill.
     */
    synchronized long tryGrow(long bytes) {
      if (bytes > spillAbove() - size) {
        return 0;
      }
      long more = Math.clamp(step(), bytes, spillAbove() - size);
      // A limit above the usual half of the pool says that the heap has room for it.
      long pool = Math.max(sharedBytes, 2 * Math.min(limit, Long.MAX_VALUE / 2));
      return growShared(more, Math.min(pool - size - more, capacity() - capacity() / 4)) ? more : 0;
    }

    /** A quarter of the limit is kept for what cannot spill. */
    long spillAbove() {
      return limit - limit / 4;
    }

    synchronized void shrink(long bytes) {
      size = Math.max(0, size - bytes);
      long surplus = Math.max(0, -missing(0));
      long toReserve = Math.min(surplus, fromReserve);
      reserve.addAndGet(-toReserve);
      fromReserve -= toReserve;
      long toShared = Math.min(surplus - toReserve, fromShared);
      shared.addAndGet(-toShared);
      fromShared -= toShared;
    }

    /** By how much it could grow at this moment. */
    synchronized long room() {
      long inReserve = Math.min(smallBytes() - size, reserveBytes - reserve.get());
      long inPool = Math.max(capacity() - shared.get(), inReserve);
      return Math.min(limit - size, Math.max(inPool, Math.max(0, STEP - size)));
    }

    @Override
    public void close() {
      shrink(Long.MAX_VALUE);
    }

    private boolean growShared(long more, long capacity) {
      long missing = missing(more);
      if (missing > 0) {
        if (!take(shared, missing, capacity)) {
          return false;
        }
        fromShared += missing;
      }
      size += more;
      return true;
    }

    private boolean growReserve(long more) {
      long missing = missing(more);
      if (more > smallBytes() - size || !take(reserve, missing, reserveBytes)) {
        return false;
      }
      fromReserve += missing;
      size += more;
      return true;
    }

    /** What the pool would have to add for the lease to grow by so much. */
    private long missing(long more) {
      return size + more - STEP - fromShared - fromReserve;
    }

    private long capacity() {
      return Math.max(sharedBytes, limit);
    }

    private long smallBytes() {
      return reserveBytes / SMALL_IN_RESERVE;
    }
  }
}
