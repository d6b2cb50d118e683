package org.kithdb.internal.tx;

import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.store.Version;

/**
 * Hands out a range in morsels to the calling thread and to whichever helpers arrive in time. The
 * caller never waits for a helper to start, so a busy pool only makes a scan less parallel.
 */
final class ParallelScan<W extends ScanWorker> {
  /** Enough that a morsel with a hub in it does not leave the other threads idle for long. */
  private static final int MORSELS_PER_THREAD = 128;

  private static final int LARGEST_MORSEL = 16_384;

  private final int size;
  private final int morsel;
  private final Function<? super ReadTx, W> newWorker;
  private final AtomicLong next = new AtomicLong();
  private final Queue<W> workers = new ConcurrentLinkedQueue<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** Has a party for each thread at work, and terminates when the last has left. */
  private final Phaser crew = new Phaser(1);

  ParallelScan(int size, int threads, Function<? super ReadTx, W> newWorker) {
    if (size < 0) {
      throw new IllegalArgumentException("Cannot scan " + size + " numbers.");
    }
    this.size = size;
    this.newWorker = newWorker;
    morsel = Math.clamp(size / ((long) threads * MORSELS_PER_THREAD), 1, LARGEST_MORSEL);
  }

  List<W> run(ReadTransaction own, ReadTransaction[] forks) {
    Helpers.offer(
        Arrays.stream(forks)
            .limit(Math.max(0, size - 1))
            .<Runnable>map(fork -> () -> help(fork))
            .toList());
    work(own);
    Helpers.stayAwakeUntil(crew::isTerminated);
    crew.awaitAdvance(0);
    switch (failure.get()) {
      case null -> {}
      case Error error -> throw error;
      case RuntimeException exception -> throw exception;
      case Throwable checked -> throw new IllegalStateException(checked);
    }
    return List.copyOf(workers);
  }

  private void help(ReadTransaction fork) {
    if (next.get() < size && crew.register() >= 0) {
      work(fork);
    }
  }

  private void work(ReadTransaction tx) {
    try {
      W worker = newWorker.apply(tx);
      workers.add(worker);
      for (long from; (from = next.getAndAdd(morsel)) < size; ) {
        Version.requireLive(tx.version);
        worker.visit((int) from, (int) Math.min(from + morsel, size));
      }
    } catch (Throwable e) {
      failure.compareAndSet(null, e);
      next.set(size);
    } finally {
      crew.arriveAndDeregister();
    }
  }
}
