package org.kithdb.internal.cypher.runtime;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.graph.Trail;
import org.kithdb.internal.cypher.graph.UnreadEdges;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.value.ByteList;
import org.kithdb.internal.value.FloatList;

/**
 * Ends a statement that has been cancelled, or would hold too much on the heap, alone or with the
 * others that are running. It keeps its peak from the {@link MemoryPool} until it is freed or
 * closed, since a value that was built and released may still be in use.
 *
 * <p>One thread uses it. Each further thread of the statement has a {@link #fork}.
 */
public final class Budget implements AutoCloseable {
  /** How deeply lists and maps may nest. */
  public static final int MAX_DEPTH = 200;

  private static final int TICKS_BETWEEN_CHECKS = 1024;
  private static final int LARGE = 1 << 16;
  private static final int REFERENCE_BYTES = 8;
  private static final int OBJECT_BYTES = 24;

  private final ReadTx tx;
  private final MemoryPool.Lease lease;
  private final Budget root;

  /** What may be held without asking the pool. It is never above the limit. */
  private long granted;

  private long held;
  private int ticks;

  /** Whether the lease may have drawn on the pool. */
  private boolean hasDrawn;

  /** The root's, once the statement has needed one. */
  private volatile @Nullable SpillSpace spillSpace;

  public Budget(ReadTx tx, long limit) {
    this(tx, limit, MemoryPool.PROCESS);
  }

  Budget(ReadTx tx, long limit, MemoryPool pool) {
    this.tx = tx;
    lease = pool.lease(limit);
    root = this;
    granted = lease.step();
  }

  private Budget(ReadTx tx, Budget root) {
    this.tx = tx;
    this.root = root;
    lease = root.lease;
  }

  /**
   * A budget for another thread of this statement, which ticks on that thread's transaction and
   * shares the limit. Closing it gives back all that it holds.
   */
  public Budget fork(ReadTx tx) {
    root.hasDrawn = true;
    return new Budget(tx, root);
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

  /**
   * As {@link #hold}, for an operator that can do without: it returns false instead of throwing. It
   * refuses sooner, to leave room in the limit and in the pool for what cannot do without.
   */
  public boolean tryHold(long bytes) {
    if (bytes > lease.spillAbove() - held) {
      return false;
    }
    if (bytes > granted - held) {
      hasDrawn = true;
      granted += lease.tryGrow(bytes - (granted - held));
      if (bytes > granted - held) {
        return false;
      }
    }
    held += bytes;
    return true;
  }

  public void release(long bytes) {
    held -= bytes;
  }

  /** As {@link #release}, for bytes that nothing refers to any more: the pool gets them back. */
  public void free(long bytes) {
    held -= bytes;
    giveBack(bytes);
  }

  public long held() {
    return held;
  }

  /** The statement's limit. */
  public long limit() {
    return lease.limit;
  }

  /** What could be held at this moment, within the limit and the pool. It takes a lock. */
  public long room() {
    return granted - held + lease.room();
  }

  /** Checks that there is room for one value, before it is built. */
  public void require(long bytes) {
    if (bytes > granted - held) {
      draw(bytes);
    }
  }

  SpillSpace spillSpace() {
    synchronized (lease) {
      SpillSpace space = root.spillSpace;
      if (space == null) {
        space = new SpillSpace(GraphReader.of(tx).scratch(), limit());
        root.spillSpace = space;
      }
      return space;
    }
  }

  /**
   * Gives its memory back to the pool. The statement's own budget does so for its forks too, and
   * removes the temporary files.
   */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public void close() {
    if (root != this) {
      lease.shrink(granted);
      granted = 0;
      held = 0;
      return;
    }
    if (hasDrawn) {
      lease.close();
    }
    SpillSpace space = spillSpace;
    if (space != null) {
      space.close();
    }
  }

  private void draw(long bytes) {
    hasDrawn = true;
    granted += lease.grow(bytes - (granted - held));
  }

  private void giveBack(long most) {
    long bytes = Math.min(most, granted - Math.max(held, 0) - lease.step());
    if (bytes > 0) {
      granted -= bytes;
      lease.shrink(bytes);
    }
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
      case NodeRef _, UnreadEdges _ -> OBJECT_BYTES;
      case ByteList bytes -> 2L * OBJECT_BYTES + bytes.size();
      case FloatList floats -> 2L * OBJECT_BYTES + (long) Float.BYTES * floats.size();
      // Weighing a trail's edges one by one would make them all.
      case Trail.Edges edges -> {
        deeper(depth);
        yield 2L * OBJECT_BYTES + 3L * OBJECT_BYTES * edges.size();
      }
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
