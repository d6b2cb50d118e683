package org.kithdb.internal.driver;

import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import org.kithdb.internal.bench.runner.RunResult.Latency;
import org.kithdb.internal.snb.interactive.Operation;
import org.ldbcouncil.snb.driver.control.DriverConfiguration;
import org.ldbcouncil.snb.driver.runtime.metrics.WorkloadResultsSnapshot;

/**
 * The measured phase of one benchmark.
 *
 * @param used the settings that the driver was given
 * @param shortened whether their counts were lowered to fit the update streams
 * @param totals the driver's own summary
 * @param latency by operation, for those that ran
 * @param audit of the schedule, if there was one
 * @param log the driver's file of a line per operation
 */
record Measurement(
    DriverConfiguration used,
    boolean shortened,
    WorkloadResultsSnapshot totals,
    Map<Operation, Latency> latency,
    Optional<Audit> audit,
    Path log) {

  /** The driver's verdict, and the share of operations that started at most a second late. */
  record Audit(boolean passed, double onTimeShare) {}

  boolean passed() {
    return audit.map(Audit::passed).orElse(true);
  }

  double opsPerSecond() {
    return totals.throughput();
  }

  long operations() {
    return totals.totalOperationCount();
  }

  Duration duration() {
    return Duration.ofNanos(totals.totalRunDurationAsNano());
  }

  double complexShare() {
    return share(Operation.IC1, Operation.IC14);
  }

  double shortShare() {
    return share(Operation.IS1, Operation.IS7);
  }

  double updateShare() {
    return share(Operation.INS1, Operation.INS8);
  }

  private double share(Operation first, Operation last) {
    long count =
        EnumSet.range(first, last).stream()
            .filter(latency::containsKey)
            .map(latency::get)
            .mapToLong(Latency::count)
            .sum();
    return (double) count / operations();
  }
}
