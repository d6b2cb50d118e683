package org.kithdb.internal.driver;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.runner.RunResult.Interval;
import org.ldbcouncil.snb.driver.runtime.metrics.SimpleResultsLogReader;

/** Works out throughput over time from the driver's log of operations. */
final class ThroughputLog {
  private static final long SHORTEST_INTERVAL_MILLIS = 100;
  private static final int MOST_INTERVALS = 300;

  private ThroughputLog() {}

  /** The rate at which operations finished, in equal intervals. */
  static List<Interval> read(Measurement run) {
    long start = run.totals().startTimeAsMilli();
    double millis = Math.max(1, run.duration().toMillis());
    int intervals = Math.clamp((long) (millis / SHORTEST_INTERVAL_MILLIS), 1, MOST_INTERVALS);
    double width = millis / intervals;
    long[] finished = new long[intervals];
    try (var log = new SimpleResultsLogReader(run.log().toFile())) {
      while (log.next()) {
        double end = (log.getActualStartTimeAsMilli() - start) + log.getRunDurationAsNano() / 1e6;
        finished[Math.clamp((long) (end / width), 0, intervals - 1)]++;
      }
    } catch (Exception e) {
      throw new KithException("%s: cannot be read: %s".formatted(run.log(), e.getMessage()), e);
    }
    List<Interval> rates = new ArrayList<>();
    for (int i = 0; i < intervals; i++) {
      rates.add(new Interval((i + 1) * width / 1000, finished[i] * 1000 / width));
    }
    return rates;
  }
}
