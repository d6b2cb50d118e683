package org.kithdb.internal.server.work;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.kithdb.internal.server.auth.Roles;
import org.kithdb.server.Role;

/**
 * Work, and the client that waits for it.
 *
 * @param <T> the encoded result
 * @param work what to run
 * @param caller whose it is
 * @param timeoutMillis the caller's own time limit, or 0
 * @param isAbandoned whether the caller has gone; asked from another thread
 */
public record Call<T>(
    Work<T> work, Caller caller, long timeoutMillis, BooleanSupplier isAbandoned) {
  void authorize() {
    Roles.require(caller.login().role(), work.writes() ? Role.WRITER : Role.READER);
  }

  /** The same call, which stops when an activity is terminated as it would if its caller went. */
  Call<T> within(Activity activity) {
    return new Call<>(
        work, caller, timeoutMillis, () -> activity.isTerminated() || isAbandoned.getAsBoolean());
  }

  /** By {@link System#nanoTime}. */
  long deadline(long now, Duration most) {
    return deadline(now, timeoutMillis, most);
  }

  static long deadline(long now, long timeoutMillis, Duration most) {
    long own = TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
    return now + (own > 0 ? Math.min(own, most.toNanos()) : most.toNanos());
  }
}
