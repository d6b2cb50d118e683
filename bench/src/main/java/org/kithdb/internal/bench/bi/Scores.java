package org.kithdb.internal.bench.bi;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.kithdb.internal.bench.Averages;

/** The formulas of the specification's section "Scoring Metrics". All times are in seconds. */
final class Scores {
  static final double HOUR = 3600;

  private Scores() {}

  /** A variant counts with the time of 30 calls, however many its mean is of. */
  static double power(double writes, Collection<Double> meanReads, double scaleFactor) {
    List<Double> times = new ArrayList<>(List.of(writes));
    meanReads.forEach(mean -> times.add(mean * BiSettings.LDBC_ROWS));
    return HOUR / Averages.geometricMean(times) * scaleFactor;
  }

  /** The batches that would fit in what the load leaves of a day, times the scale factor. */
  static double throughput(double load, int batches, double allBatches, double scaleFactor) {
    return (24 * HOUR - load) * batches / allBatches * scaleFactor;
  }
}
