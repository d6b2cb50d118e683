package org.kithdb.internal.cypher.runtime;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.value.ByteList;
import org.kithdb.internal.value.FloatList;

/**
 * Ends a statement that has been cancelled, or would hold too much on the heap, alone or with the
 * others that are running. It keeps its peak from the {@link MemoryPool} until it is closed.
 */
public final class Budget implements AutoCloseable {
  /** How deeply lists and maps may nest. */
  public static final int MAX_DEPTH = 200;

  private static final int TICKS_BETWEEN_CHECKS = 1024;
  private static final int LARGE = 1 << 16;
  private static final int REFERENCE_BYTES = 8;
  private static final int OBJECT_BYTES = 24;

  private final ReadTx tx;
  private final long limit;
  private final MemoryPool.Lease lease;

  /** What may be held without asking the pool. It is never above the limit. */
  private long granted;

  private long held;
  private int ticks;

  public Budget(ReadTx tx, long limit) {
    this(tx, limit, MemoryPool.PROCESS);
  }

  Budget(ReadTx tx, long limit, MemoryPool pool) {
    this.tx = tx;
    this.limit = limit;
    lease = pool.lease(limit);
    granted = Math.min(limit, lease.size());
  }

  /** Every loop that may run long without reading the graph calls this. */
  public void tick() {
    if (++ticks % TICKS_BETWEEN_CHECKS == 0) {
      // Throws once the transaction is cancelled or out of time.
      tx.commitNumber();
    }
  }

  /** Comes with work on a whole value, of which a large one is worth many ticks. */
  public void tickFor(@Nullable Object value) {
    if (value instanceof String text
        ? text.length() > LARGE
        : value instanceof SizedList list && list.itemBytes() > LARGE) {
      tx.commitNumber();
    }
  }

  /** Counts bytes that are kept until {@link #release}. */
  public void hold(long bytes) {
    require(bytes);
    held += bytes;
  }

  public void release(long bytes) {
    held -= bytes;
  }

  public long room() {
    return limit - held;
  }

  /** Checks that there is room for one value, before it is built. */
  public void require(long bytes) {
    if (bytes > granted - held) {
      draw(bytes);
    }
  }

  /** Gives its memory back to the pool. */
  @Override
  public void close() {
    lease.close();
  }

  private void draw(long bytes) {
    if (bytes > limit - held) {
      throw new LimitException(
          "The query needs more than its %,d MiB of memory. Filter earlier, add a LIMIT, or raise the limit."
              .formatted(limit >> 20));
    }
    lease.grow(held + bytes - granted);
    granted = Math.min(limit, lease.size());
  }

  /** About what a value takes on the heap, counting a shared part each time that it appears. */
  public long sizeOf(@Nullable Object value) {
    return sizeOf(value, 0);
  }

  /** As {@link #sizeOf(Object)}, for a value that goes inside a list or a map. */
  public long sizeOfItem(@Nullable Object value) {
    return sizeOf(value, 1);
  }

  /** The depth inside a list or a map that lies at {@code depth}, if it is allowed. */
  public static int deeper(int depth) {
    if (depth >= MAX_DEPTH) {
      throw new LimitException("Lists and maps may nest only %d deep.".formatted(MAX_DEPTH));
    }
    return depth + 1;
  }

  private long sizeOf(@Nullable Object value, int depth) {
    if (value == null || value instanceof Long || value instanceof Boolean) {
      return OBJECT_BYTES;
    }
    return switch (value) {
      case String text -> 2 * OBJECT_BYTES + 2L * text.length();
      case NodeRef _ -> OBJECT_BYTES;
      case ByteList bytes -> 2L * OBJECT_BYTES + bytes.size();
      case FloatList floats -> 2L * OBJECT_BYTES + (long) Float.BYTES * floats.size();
      case SizedList list -> {
        deeper(depth + list.depth() - 1);
        yield 2 * OBJECT_BYTES + list.itemBytes();
      }
      case List<?> list -> sizeOfAll(list, REFERENCE_BYTES, deeper(depth));
      case Map<?, ?> map -> sizeOfAll(map.values(), 2 * OBJECT_BYTES, deeper(depth));
      case PathRef path -> 3L * OBJECT_BYTES * path.nodes().size();
      default -> 2 * OBJECT_BYTES;
    };
  }

  private long sizeOfAll(Collection<?> items, int overhead, int depth) {

    require((long) (overhead + OBJECT_BYTES) * items.size());
    long bytes = 2 * OBJECT_BYTES;
    for (Object item : items) {
      tick();
      bytes += overhead + sizeOf(item, depth);
      require(bytes);
    }
    return bytes;
  }
}
