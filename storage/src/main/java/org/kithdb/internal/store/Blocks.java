package org.kithdb.internal.store;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.LongArrayList;
import org.agrona.collections.LongArrayQueue;
import org.agrona.collections.LongHashSet;
import org.kithdb.internal.heap.Allocator;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.value.Encoder;

/**
 * The life of a block: allocated in a transaction, retired by a later one, and freed when no reader
 * is left from before that. Lists here hold an offset and a size, negative for a cold block.
 */
public final class Blocks {
  /** A collection that a large transaction stretched past this is replaced, not cleared. */
  private static final int KEPT_CAPACITY = 256;

  /**
   * When an old reader has kept this much from reuse, the memory that it took is worth returning.
   */
  private static final long LARGE_BACKLOG = 32 << 20;

  private record Cleanup(long version, Runnable action) {}

  private final Heap heap;
  private final Allocator hot;
  private final Allocator cold;
  private final boolean loading;

  private LongArrayList allocated = new LongArrayList();
  private LongArrayList retired = new LongArrayList();
  private LongHashSet unshared = new LongHashSet();
  private final List<Runnable> newCleanups = new ArrayList<>();

  /** Version, offset and size of each committed retirement, oldest first. */
  private LongArrayQueue waiting = new LongArrayQueue();

  private int mostWaiting;
  private long waitingBytes;
  private long sizeBeforeBacklog;
  private long retiredBytes;
  private final ArrayDeque<Cleanup> cleanups = new ArrayDeque<>();

  Blocks(Heap heap, boolean loading) {
    this.heap = heap;
    hot = new Allocator(heap, false);
    cold = new Allocator(heap, true);
    this.loading = loading;
  }

  /** For blocks that outlive a rollback. */
  public Allocator allocator(boolean isCold) {
    return isCold ? cold : hot;
  }

  /** Allocates a block that a rollback frees. */
  public long allocate(long bytes, boolean isCold) {
    long offset = allocator(isCold).allocate(bytes);
    if (!loading) {
      allocated.addLong(offset);
      allocated.addLong(isCold ? -bytes : bytes);
    }
    return offset;
  }

  /** Allocates a hot block that may be edited in place for as long as it {@link #isUnshared}. */
  public long allocateUnshared(long bytes) {
    long offset = allocate(bytes, false);
    if (!loading) {
      unshared.add(offset);
    }
    return offset;
  }

  /** Whether no reader and no cursor can be looking at a block. */
  public boolean isUnshared(long offset) {
    return unshared.contains(offset);
  }

  /** Frees a block once this transaction has committed and its older readers have gone. */
  public void retire(long offset, long bytes, boolean isCold) {
    if (loading) {
      allocator(isCold).free(offset, bytes);
    } else {
      retired.addLong(offset);
      retired.addLong(isCold ? -bytes : bytes);
    }
  }

  /** Runs {@code action} as the writer, once this transaction and all older readers have ended. */
  public void afterReaders(Runnable action) {
    newCleanups.add(action);
  }

  void share() {
    if (unshared.capacity() > KEPT_CAPACITY) {
      unshared = new LongHashSet();
    } else {
      unshared.clear();
    }
  }

  void commit(long version) {
    for (int i = 0; i < retired.size(); i += 2) {
      await(version, retired.getLong(i), retired.getLong(i + 1));
    }
    for (int i = 0; i < newCleanups.size(); i++) {
      cleanups.add(new Cleanup(version, newCleanups.get(i)));
    }
    allocated = emptied(allocated);
    retired = emptied(retired);
    newCleanups.clear();
    share();
  }

  /** Makes the {@link #commit} that follows retire the new blocks and keep the old. */
  void rollback() {
    // No reader can reach them, but their words may have history, which would haunt a next use.
    retired.clear();
    retired.addAll(allocated);
  }

  /** What has been retired since the last {@link #reclaim}. */
  long retiredBytes() {
    return retiredBytes;
  }

  void reclaim(long oldest) {
    retiredBytes = 0;
    long backlog = waitingBytes;
    mostWaiting = Math.max(mostWaiting, waiting.size());
    while (!waiting.isEmpty() && waiting.peekLong() <= oldest) {
      waiting.pollLong();
      free(waiting.pollLong(), waiting.pollLong());
    }
    if (waitingBytes < LARGE_BACKLOG) {
      if (backlog >= LARGE_BACKLOG) {
        heap.markSpare(sizeBeforeBacklog);
      }
      sizeBeforeBacklog = heap.size();
    }
    if (waiting.isEmpty() && mostWaiting > KEPT_CAPACITY * KEPT_CAPACITY) {
      waiting = new LongArrayQueue();
      mostWaiting = 0;
    }
    while (!cleanups.isEmpty() && cleanups.getFirst().version() <= oldest) {
      cleanups.removeFirst().action().run();
    }
  }

  /** Frees a block once no reader has a version before this one. Any thread of a load may call. */
  synchronized void await(long version, long offset, long size) {
    retiredBytes += Math.abs(size);
    waitingBytes += Math.abs(size);
    waiting.offerLong(version);
    waiting.offerLong(offset);
    waiting.offerLong(size);
  }

  private void free(long offset, long size) {
    waitingBytes -= Math.abs(size);
    allocator(size < 0).free(offset, Math.abs(size));
  }

  private static LongArrayList emptied(LongArrayList list) {
    if (list.capacity() > KEPT_CAPACITY) {
      return new LongArrayList();
    }
    list.clear();
    return list;
  }

  void save(Encoder out) {
    hot.save(out);
    cold.save(out);
    out.putInt(waiting.size() / 3);
    for (var each = waiting.iterator(); each.hasNext(); ) {
      each.nextValue();
      out.putLong(each.nextValue()).putLong(each.nextValue());
    }
  }

  void restore(ByteBuffer in) {
    hot.restore(in);
    cold.restore(in);
    sizeBeforeBacklog = heap.size();
    for (int count = in.getInt(); count > 0; count--) {
      await(0, in.getLong(), in.getLong());
    }
  }
}
