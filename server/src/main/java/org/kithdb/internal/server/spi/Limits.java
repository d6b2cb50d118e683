package org.kithdb.internal.server.spi;

import java.time.Duration;
import java.util.stream.Stream;
import org.kithdb.error.KithException;

/** The limits that {@link org.kithdb.server.ServerOptions} describes. */
public record Limits(
    int requestBytes,
    int resultBytes,
    long bufferBytes,
    long queryBytes,
    int connections,
    int callsInFlight,
    int transactions,
    Duration queryTime,
    Duration transactionTime,
    Duration stallTime) {
  /** The values in a request. One of a byte can take a hundred in memory, so bytes are no bound. */
  public static final int MOST_VALUES = HeapShare.of(4, 100_000_000) / 100;

  private static final int LEAST_BYTES = 1024;
  private static final Duration LONGEST = Duration.ofDays(365);

  /** Checks them. */
  public Limits {
    if (Math.min(requestBytes, resultBytes) < LEAST_BYTES
        || bufferBytes < Math.max(requestBytes, resultBytes)) {
      throw new KithException(
          "Requests and results need a limit of at least 1 KiB, and the buffers must hold either.");
    }
    if (queryBytes < LEAST_BYTES) {
      throw new KithException("A statement needs a memory limit of at least 1 KiB.");
    }
    if (Math.min(connections, Math.min(callsInFlight, transactions)) < 1) {
      throw new KithException(
          "The limits on connections, calls and transactions must be positive.");
    }
    if (!Stream.of(queryTime, transactionTime, stallTime)
        .allMatch(time -> time.isPositive() && time.compareTo(LONGEST) <= 0)) {
      throw new KithException("A time limit must be positive, and at most a year.");
    }
  }
}
