package org.kithdb.internal.tx;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * The threads that join scans. One that runs out of work stays awake a little longer: Linux often
 * wakes a sleeping thread on the core of its waker, and takes milliseconds to move it.
 */
final class Helpers {
  private static final long AWAKE_NANOS = 1_000_000;
  private static final Executor POOL = new ForkJoinPool(Runtime.getRuntime().availableProcessors());
  private static final Queue<Runnable> TASKS = new ConcurrentLinkedQueue<>();
  private static final AtomicInteger WAITING = new AtomicInteger();

  private Helpers() {}

  static void offer(List<Runnable> tasks) {
    TASKS.addAll(tasks);
    for (int i = WAITING.get(); i < tasks.size(); i++) {
      POOL.execute(Helpers::serve);
    }
  }

  /** Waits a short while for something, without sleeping. */
  @SuppressWarnings("ThreadPriorityCheck")
  static void stayAwakeUntil(BooleanSupplier done) {
    for (long start = System.nanoTime();
        !done.getAsBoolean() && System.nanoTime() - start < AWAKE_NANOS; ) {
      // Unlike a spin, this gives way if the core is shared after all.
      Thread.yield();
    }
  }

  private static void serve() {
    for (Runnable task; (task = TASKS.poll()) != null; ) {
      task.run();
      WAITING.incrementAndGet();
      stayAwakeUntil(() -> !TASKS.isEmpty());
      WAITING.decrementAndGet();
    }
  }
}
