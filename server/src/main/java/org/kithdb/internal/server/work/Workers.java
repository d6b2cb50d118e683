package org.kithdb.internal.server.work;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * A fixed pool of threads, of which long reads can hold only some: a multilevel feedback queue.
 *
 * <p>A read that finds a long slot free runs to its end. Any other gets a short time slice. If it
 * overruns that, it is cancelled and waits for a long slot, with no thread. Meanwhile it gets a
 * second and longer slice, since a pause of the JVM or busy cores can make a short read overrun.
 *
 * <p>A read that streams its rows cannot start again, and may wait long for its client. It takes
 * its thread out of the pool, which gets another in its place.
 */
final class Workers implements AutoCloseable {
  /** A read that can be cancelled and started again. */
  interface Read {
    /** Returns false if it overran the slice, and so has yet to be answered. */
    boolean runWithin(long sliceNanos);
  }

  static final long UNLIMITED = Long.MAX_VALUE;
  static final long FIRST_SLICE = TimeUnit.MILLISECONDS.toNanos(100);
  static final long SECOND_SLICE = TimeUnit.SECONDS.toNanos(2);

  private static final int LONG_SLOTS_PER_CORE = 4;
  private static final int SECOND_SLICES_PER_CORE = 1;

  /** What the slots leave for parsing and for first slices. */
  private static final int SPARE_THREADS_PER_CORE = 2;

  private final ThreadPoolExecutor pool;
  private final Queue<Read> overranOnce = new ArrayDeque<>();
  private final Queue<Read> overranTwice = new ArrayDeque<>();
  private int freeLongSlots;
  private int freeSecondSlots;

  Workers(int cores, ThreadFactory threads) {
    freeLongSlots = LONG_SLOTS_PER_CORE * cores;
    freeSecondSlots = SECOND_SLICES_PER_CORE * cores;
    int size = freeLongSlots + freeSecondSlots + SPARE_THREADS_PER_CORE * cores;
    pool =
        new ThreadPoolExecutor(
            size, Integer.MAX_VALUE, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), threads);
  }

  /** Queues a task that is short, but for a call of {@link #runHere}. */
  void execute(Runnable task) {
    pool.execute(task);
  }

  /** Starts a read on the calling worker. It may end later, on another. */
  void runHere(Read read) {
    if (takeLongSlot()) {
      runToEnd(read);
    } else if (!read.runWithin(FIRST_SLICE)) {
      enqueue(overranOnce, read);
    }
  }

  /**
   * Gives a read that waits for a slot a first slice at once, in which to find that it must end.
   */
  synchronized void wake(Read read) {
    if (overranOnce.remove(read) || overranTwice.remove(read)) {
      pool.execute(() -> runHere(read));
    }
  }

  /** Makes up for the thread and the slot of a running read, which was given this slice. */
  void detach(long slice) {
    grow(slice, 1);
  }

  /** Undoes {@link #detach}, as that read is about to return. */
  void attach(long slice) {
    grow(slice, -1);
  }

  /** Every read must have been answered. */
  @Override
  public void close() {
    pool.close();
  }

  private void runToEnd(Read read) {
    try {
      var _ = read.runWithin(UNLIMITED);
    } finally {
      releaseLongSlot();
    }
  }

  private void runSecondSlice(Read read) {
    try {
      if (!read.runWithin(SECOND_SLICE)) {
        enqueue(overranTwice, read);
      }
    } finally {
      releaseSecondSlot();
    }
  }

  private synchronized void grow(long slice, int by) {
    pool.setCorePoolSize(pool.getCorePoolSize() + by);
    if (slice == UNLIMITED) {
      freeLongSlots += by;
    } else if (slice == SECOND_SLICE) {
      freeSecondSlots += by;
    }
    fillSlots();
  }

  private synchronized boolean takeLongSlot() {
    if (freeLongSlots <= 0) {
      return false;
    }
    freeLongSlots--;
    return true;
  }

  private synchronized void releaseLongSlot() {
    freeLongSlots++;
    fillSlots();
  }

  private synchronized void releaseSecondSlot() {
    freeSecondSlots++;
    fillSlots();
  }

  private synchronized void enqueue(Queue<Read> queue, Read read) {
    queue.add(read);
    fillSlots();
  }

  /** Leaves no slot free that a waiting read could use, so a newcomer cannot overtake one. */
  private void fillSlots() {
    while (!(overranTwice.isEmpty() && overranOnce.isEmpty()) && takeLongSlot()) {
      Read read = (overranTwice.isEmpty() ? overranOnce : overranTwice).remove();
      pool.execute(() -> runToEnd(read));
    }
    while (!overranOnce.isEmpty() && freeSecondSlots > 0) {
      freeSecondSlots--;
      Read read = overranOnce.remove();
      pool.execute(() -> runSecondSlice(read));
    }
  }
}
