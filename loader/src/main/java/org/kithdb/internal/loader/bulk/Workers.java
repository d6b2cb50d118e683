package org.kithdb.internal.loader.bulk;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs one thread's tasks on all cores. Tasks start in order and their failures are thrown in
 * order, so the same input always gives the same error.
 */
public final class Workers implements AutoCloseable {
  private final int threads = Runtime.getRuntime().availableProcessors();
  private final ExecutorService pool =
      Executors.newFixedThreadPool(threads, Thread.ofPlatform().name("kith-load-", 1).factory());
  private final Queue<CompletableFuture<?>> running = new ArrayDeque<>();

  @SuppressWarnings("ThreadLocalUsage") // The threads that use it end with this object.
  private final ThreadLocal<Records> records = ThreadLocal.withInitial(Records::new);

  /** What the calling worker parses into. */
  Records records() {
    return records.get();
  }

  /** Adds a task, first waiting for an old one if the workers have enough to do. */
  public void submit(Runnable task) {
    if (running.size() >= 8 * threads) {
      awaitOldest();
    }
    running.add(CompletableFuture.runAsync(task, pool));
  }

  /** Waits for every task that was added. */
  public void awaitAll() {
    while (!running.isEmpty()) {
      awaitOldest();
    }
  }

  private void awaitOldest() {
    try {
      running.remove().join();
    } catch (CompletionException e) {
      switch (e.getCause()) {
        case RuntimeException failure -> throw failure;
        case Error failure -> throw failure;
        case null, default -> throw e;
      }
    }
  }

  /** Waits until no task is running, even after a failure: they write to memory about to go. */
  @Override
  public void close() {
    pool.close();
  }
}
