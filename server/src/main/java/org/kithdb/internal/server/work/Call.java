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
 * @param role the caller's
 * @param timeoutMillis the caller's own time limit, or 0
 * @param isAbandoned whether the caller has gone; asked from another thread
 */
public record Call<T>(Work<T> work, Role role, long timeoutMillis, BooleanSupplier isAbandoned) {
  void authorize() {
    Roles.require(role, work.writes() ? Role.WRITER : Role.READER);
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
