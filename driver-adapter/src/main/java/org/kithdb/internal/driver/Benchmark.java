package org.kithdb.internal.driver;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.IGNORE_SCHEDULED_START_TIMES_ARG;
import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.OPERATION_COUNT_ARG;
import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.TIME_COMPRESSION_RATIO_ARG;
import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.WARMUP_COUNT_ARG;
import static org.ldbcouncil.snb.driver.workloads.interactive.LdbcSnbInteractiveWorkloadConfiguration.UPDATE_INTERLEAVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.runner.RunResult.Latency;
import org.kithdb.internal.driver.Measurement.Audit;
import org.kithdb.internal.snb.interactive.Operation;
import org.ldbcouncil.snb.driver.control.DriverConfiguration;
import org.ldbcouncil.snb.driver.runtime.metrics.OperationMetricsSnapshot;
import org.ldbcouncil.snb.driver.runtime.metrics.WorkloadResultsSnapshot;
import org.ldbcouncil.snb.driver.validation.ResultsLogValidationSummary;
import org.ldbcouncil.snb.driver.validation.ResultsLogValidator;
import org.ldbcouncil.snb.driver.workloads.interactive.LdbcSnbInteractiveWorkload;

/**
 * Sets the pace and length of a benchmark, runs it, and reads the verdict from its result files.
 */
final class Benchmark {
  static final String UPDATE_RATE = "kith.updates_per_second";

  private final DriverRun run;
  private final Settings settings;

  Benchmark(DriverRun run) {
    this.run = run;
    this.settings = run.settings();
  }

  /** A copy of {@code settings} with this schedule, whatever pace they had. */
  static Settings pacedAt(long updatesPerSecond, Settings settings) {
    Settings paced = settings.copy();
    paced.set(IGNORE_SCHEDULED_START_TIMES_ARG, false);
    paced.set(TIME_COMPRESSION_RATIO_ARG, compressionRatio((double) updatesPerSecond, settings));
    return paced;
  }

  Measurement measure() throws IOException {
    settings.setDefault(
        TIME_COMPRESSION_RATIO_ARG, compressionRatio(settings.positive(UPDATE_RATE), settings));
    boolean shortened = shortenToStreams();
    DriverConfiguration used = settings.configuration();
    run.execute("Running", used.warmupCount() + used.operationCount());

    var totals = WorkloadResultsSnapshot.fromJson(resultFile(used, "results.json").toFile());
    return new Measurement(
        used,
        shortened,
        totals,
        latencies(totals),
        audit(used, totals.totalOperationCount()),
        resultFile(used, "results_log.csv"));
  }

  private static double compressionRatio(double updatesPerSecond, Settings settings) {
    return 1000 / (updatesPerSecond * settings.positive(UPDATE_INTERLEAVE));
  }

  private boolean shortenToStreams() {
    DriverConfiguration asked = settings.configuration();
    long wanted = asked.warmupCount() + asked.operationCount();
    long skipped = asked.skipCount();
    long available = run.guarded(() -> StreamCapacity.of(asked, skipped + wanted)) - skipped;
    if (available >= wanted) {
      return false;
    }
    if (available <= 0) {
      throw new KithException("The update streams end before the run would start. Lower skip.");
    }
    long warmup = (long) ((double) asked.warmupCount() / wanted * available);
    settings.set(WARMUP_COUNT_ARG, warmup);
    settings.set(OPERATION_COUNT_ARG, available - warmup);
    return true;
  }

  /** The driver only logs its verdict, so its own validator is asked again. */
  private Optional<Audit> audit(DriverConfiguration used, long operations) throws IOException {
    if (used.ignoreScheduledStartTimes()) {
      return Optional.empty();
    }
    var delays =
        ResultsLogValidationSummary.fromJson(Files.readString(resultFile(used, "validation.json")));
    var tolerances = new LdbcSnbInteractiveWorkload().resultsLogValidationTolerances(used, false);
    boolean passed = new ResultsLogValidator().validate(delays, tolerances, false).isSuccessful();
    return Optional.of(new Audit(passed, 1 - (double) delays.excessiveDelayCount() / operations));
  }

  private Path resultFile(DriverConfiguration used, String suffix) {
    return run.results().resolve(used.name() + "-" + suffix);
  }

  private Map<Operation, Latency> latencies(WorkloadResultsSnapshot totals) {
    Map<Operation, Latency> latencies = new EnumMap<>(Operation.class);
    double microsPerUnit = (double) totals.unit().toNanos(1) / MICROSECONDS.toNanos(1);
    for (OperationMetricsSnapshot operation : totals.allMetrics()) {
      var time = operation.runTimeMetric();
      latencies.put(
          run.connection().operationNamed(operation.name()),
          new Latency(
              operation.count(),
              time.mean() * microsPerUnit,
              time.percentile50() * microsPerUnit,
              time.percentile90() * microsPerUnit,
              time.percentile99() * microsPerUnit,
              time.percentile99_9() * microsPerUnit,
              time.max() * microsPerUnit));
    }
    return latencies;
  }
}
