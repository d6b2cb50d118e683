package org.kithdb.internal.driver;

/**
 * Chooses the rates to try. From a first guess it steps up until one fails, or down until one
 * passes, and then bisects. Each rate lies above all that passed and below all that failed.
 */
final class RateSearch {
  private static final double STEP_UP = 1.25;
  private static final double PRECISION = 0.03;

  private long next;
  private long passed;
  private long failed = Long.MAX_VALUE;

  RateSearch(double guess) {
    next = Math.max(1, Math.round(guess));
  }

  long next() {
    return next;
  }

  /** Notes how the trial at {@link #next} went. */
  void record(boolean success) {
    if (success) {
      passed = next;
    } else {
      failed = next;
    }
    next = anyFailed() ? (passed + failed) / 2 : (long) Math.ceil(passed * STEP_UP);
  }

  boolean anyFailed() {
    return failed != Long.MAX_VALUE;
  }

  /** Whether another trial could change the answer by no more than noise does. */
  boolean isSettled() {
    return failed - passed <= Math.max(1, (long) (passed * PRECISION));
  }
}
