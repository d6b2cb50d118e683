package org.kithdb.internal.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.kithdb.internal.bench.runner.RunResult.Interval;
import org.kithdb.internal.bench.runner.RunResult.Latency;

/** One chart of a report. */
public sealed interface Section {
  /** The chart's heading. */
  String title();

  /** Operations a second over time, as a line for each run. */
  record Throughput(String title, List<Run> runs) implements Section {}

  /** The rates of one run. */
  record Run(String name, List<Interval> intervals) {}

  /** Microseconds by operation, on a log scale and in a table. */
  record Latencies(String title, String counted, List<String> statistics, List<Row> rows)
      implements Section {
    /** The mean, the percentiles and the maximum of each operation, in the map's order. */
    public static Latencies of(String title, Map<?, Latency> byOperation) {
      List<Row> rows = new ArrayList<>();
      byOperation.forEach(
          (operation, l) ->
              rows.add(
                  new Row(
                      operation.toString(),
                      l.count(),
                      List.of(
                          l.meanUs(), l.p50Us(), l.p90Us(), l.p99Us(), l.p999Us(), l.maxUs()))));
      return new Latencies(
          title, "Calls", List.of("mean", "p50", "p90", "p99", "p99.9", "max"), rows);
    }
  }

  /**
   * An operation, how many it had of what the section counts, and a time for each of the section's
   * statistics.
   */
  record Row(String operation, long count, List<Double> micros) {}

  /** A few amounts in one unit, side by side. */
  record Bars(String title, String unit, List<Bar> bars) implements Section {}

  /** One amount. */
  record Bar(String name, double value) {}
}
