package org.kithdb.internal.bench.runner;

import org.jspecify.annotations.Nullable;

/**
 * How to run the mix.
 *
 * @param threads the threads that call operations
 * @param seconds how long to measure, unless the updates run out first
 * @param warmupSeconds how long to run before measuring, on at most a fifth of the updates
 * @param streams the number of update streams, each with one update in flight
 * @param timeCompressionRatio wall time per simulated time, or null to run flat out
 */
public record RunSettings(
    int threads,
    double seconds,
    double warmupSeconds,
    int streams,
    @Nullable Double timeCompressionRatio) {
  /**
   * Enough that more would not help: the busiest forum, whose updates run in turn, is the limit.
   */
  public static final int DEFAULT_STREAMS = 1024;

  /** The most threads that a benchmark takes. */
  public static final int MOST_THREADS = 1024;

  /** The longest warm-up, and the longest measurement. */
  public static final int MOST_SECONDS = 1_000_000;
}
