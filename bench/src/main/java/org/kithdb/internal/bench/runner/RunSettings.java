package org.kithdb.internal.bench.runner;

import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.workload.UpdateStreams;

/**
 * How to run the mix. A value out of range is a {@link KithException}.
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

  private static final int MOST_THREADS = 1024;
  private static final int MOST_SECONDS = 1_000_000;

  /** Checks the ranges. */
  public RunSettings {
    require(threads >= 1 && threads <= MOST_THREADS, "threads", threads, "1 to " + MOST_THREADS);
    require(
        seconds > 0 && seconds <= MOST_SECONDS,
        "seconds",
        seconds,
        "above 0, up to " + MOST_SECONDS);
    require(
        warmupSeconds >= 0 && warmupSeconds <= MOST_SECONDS,
        "warm-up seconds",
        warmupSeconds,
        "0 to " + MOST_SECONDS);
    require(
        streams >= 1 && streams <= UpdateStreams.MOST_STREAMS,
        "streams",
        streams,
        "1 to " + UpdateStreams.MOST_STREAMS);
    if (timeCompressionRatio != null) {
      require(
          timeCompressionRatio > 0 && timeCompressionRatio <= 1,
          "time compression ratio",
          timeCompressionRatio,
          "above 0, up to 1");
    }
  }

  private static void require(boolean inRange, String name, Number value, String range) {
    if (!inRange) {
      throw new KithException(
          "The %s cannot be %s. The range is %s.".formatted(name, value, range));
    }
  }
}
