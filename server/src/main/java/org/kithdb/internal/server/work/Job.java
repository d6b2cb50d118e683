package org.kithdb.internal.server.work;

import java.util.function.BooleanSupplier;

/**
 * A write that opens its transaction itself, as an import does. The {@link Watchdog} cannot cancel
 * that, so the job asks whether it may go on.
 *
 * @param <T> the encoded result
 * @param name what metrics know it by
 * @param text what SHOW TRANSACTIONS says of it
 * @param isAbandoned whether the caller has gone; asked from any thread
 */
public record Job<T>(
    String name, String text, Caller caller, BooleanSupplier isAbandoned, Body<T> body) {
  /**
   * What it does.
   *
   * @param <T> the encoded result
   */
  public interface Body<T> {
    /** Must call {@code requireLive} often, and {@code beforeCommit} once. Either may throw. */
    T run(Runnable requireLive, Runnable beforeCommit);
  }

  T run(Activity activity, long deadline) {
    Runnable requireLive =
        () -> {
          if (System.nanoTime() - deadline > 0
              || activity.isTerminated()
              || isAbandoned.getAsBoolean()) {
            throw Failures.timeout();
          }
        };
    return body.run(
        requireLive,
        () -> {
          requireLive.run();
          activity.beginCommit();
        });
  }
}
