package org.kithdb.internal.server.work;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * A fixed pool of threads, of which long reads can hold only some: a multilevel feedback queue.
 *
 * <p>A read that finds a long slot free runs to its end. Any other gets a short time slice. If it
 * overruns that, it is cancelled and waits for a long slot, with no thread. Meanwhile it gets a
 * second and longer slice, since a pause of the JVM or busy cores can make a short read overrun.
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

  private final ExecutorService pool;
  private final Queue<Read> overranOnce = new ArrayDeque<>();
  private final Queue<Read> overranTwice = new ArrayDeque<>();
  private int freeLongSlots;
  private int freeSecondSlots;

  Workers(int cores, ThreadFactory threads) {
    freeLongSlots = LONG_SLOTS_PER_CORE * cores;
    freeSecondSlots = SECOND_SLICES_PER_CORE * cores;
    pool =
        Executors.newFixedThreadPool(
            freeLongSlots + freeSecondSlots + SPARE_THREADS_PER_CORE * cores, threads);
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

  private synchronized boolean takeLongSlot() {
    if (freeLongSlots == 0) {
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
