package org.kithdb.internal.cluster;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits between tries. */
final class Pause {
  private static final long POLL_NANOS = 100_000_000;

  private Pause() {}

  static void nanos(long nanos) {
    for (long end = System.nanoTime() + nanos, left = nanos;
        left > 0;
        left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  static void briefly() {
    nanos(POLL_NANOS);
  }

  /** Returns whether a condition came true in time. */
  static boolean until(BooleanSupplier condition, Duration limit) {
    for (long start = System.nanoTime(); !condition.getAsBoolean(); briefly()) {
      if (System.nanoTime() - start > limit.toNanos()) {
        return false;
      }
    }
    return true;
  }
}
