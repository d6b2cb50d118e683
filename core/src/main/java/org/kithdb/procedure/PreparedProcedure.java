package org.kithdb.procedure;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A procedure bound to one database, safe to share between threads. Each call is one transaction.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 *
 * @param <P> the parameters
 * @param <R> a result row
 */
public interface PreparedProcedure<P extends Record, R extends Record> {
  /** Runs it, and waits until any change is durable. */
  List<R> call(P parameters);

  /**
   * As {@link #call(Record)}, with a time limit as in {@link org.kithdb.Database#read(Duration,
   * java.util.function.Function)}.
   */
  List<R> call(P parameters, Duration limit);

  /** Runs it on this thread, and completes as {@link org.kithdb.Database#writeAsync} does. */
  CompletableFuture<List<R>> callAsync(P parameters);
}
