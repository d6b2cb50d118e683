package org.kithdb.internal.server.work;

/** Whether a kind of read has lately been short enough for an event loop. Races only blur it. */
public final class LatencyEstimate {
  private static final long SHORT_NANOS = 500_000;

  /** Each run moves the average by this fraction, as a shift. */
  private static final int SMOOTHING = 4;

  /** One pause of the JVM must not keep a short read off the event loops for long. */
  private static final long LONGEST_SAMPLE = 32 * SHORT_NANOS;

  private volatile long averageNanos = 2 * SHORT_NANOS;

  boolean isShort() {
    return averageNanos < SHORT_NANOS;
  }

  void record(long nanos) {
    long average = averageNanos;
    averageNanos = average + ((Math.min(nanos, LONGEST_SAMPLE) - average) >> SMOOTHING);
  }

  void recordOverrun() {
    averageNanos = LONGEST_SAMPLE;
  }
}
