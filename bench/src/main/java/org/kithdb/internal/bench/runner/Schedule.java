package org.kithdb.internal.bench.runner;

import java.util.concurrent.TimeUnit;

/**
 * Maps simulated time to {@link System#nanoTime}.
 *
 * @param start the clock when the phase began
 * @param simulatedStart the simulated time then, in milliseconds
 * @param ratio wall time per simulated time; 0 makes everything due at once
 */
record Schedule(long start, long simulatedStart, double ratio) {
  /** LDBC's tolerance. */
  private static final long ON_TIME_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** How long after {@code now} a simulated time comes; negative if it has passed. */
  long nanosUntil(long simulatedTime, long now) {
    return (long) ((simulatedTime - simulatedStart) * ratio * 1e6) - (now - start);
  }

  boolean isOnTime(long simulatedTime, long startedAt) {
    return nanosUntil(simulatedTime, startedAt) >= -ON_TIME_NANOS;
  }
}
