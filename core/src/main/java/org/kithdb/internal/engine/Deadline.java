package org.kithdb.internal.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** An action that happens when a time limit passes, unless this is closed first. */
final class Deadline implements AutoCloseable {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, Thread.ofPlatform().name("kith-timer").daemon().factory());

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private final ScheduledFuture<?> expiry;

  /** The action runs on a thread that all databases share, and must not block. */
  Deadline(Duration limit, Runnable action) {
    expiry = TIMER.schedule(action, NANOSECONDS.convert(limit), NANOSECONDS);
  }

  static void requirePositive(Duration limit) {
    if (!limit.isPositive()) {
      throw new IllegalArgumentException("A time limit must be positive, and not " + limit + ".");
    }
  }

  @Override
  public void close() {
    expiry.cancel(false);
  }
}
