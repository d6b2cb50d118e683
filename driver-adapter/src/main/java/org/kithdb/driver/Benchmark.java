package org.kithdb.driver;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.OPERATION_COUNT_ARG;
import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.TIME_COMPRESSION_RATIO_ARG;
import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.WARMUP_COUNT_ARG;
import static org.ldbcouncil.snb.driver.workloads.interactive.LdbcSnbInteractiveWorkloadConfiguration.UPDATE_INTERLEAVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.cli.driver.OfficialDriver.Outcome;
import org.kithdb.cli.output.Quantities;
import org.kithdb.cli.output.TextTable;
import org.kithdb.error.KithException;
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
  private static final String UPDATE_RATE = "kith.updates_per_second";

  private final DriverRun run;
  private final Settings settings;
  private final List<String> findings = new ArrayList<>();

  Benchmark(DriverRun run) {
    this.run = run;
    this.settings = run.settings();
  }

  Outcome measure(boolean generatedData) throws IOException {
    double simulatedMillisPerSecond =
        settings.positive(UPDATE_RATE) * settings.positive(UPDATE_INTERLEAVE);
    settings.setDefault(TIME_COMPRESSION_RATIO_ARG, 1000 / simulatedMillisPerSecond);
    fitToStreams();
    DriverConfiguration used = settings.configuration();
    run.execute("Running", used.warmupCount() + used.operationCount());

    var results = WorkloadResultsSnapshot.fromJson(resultFile(used, "results").toFile());
    findings.add(
        "%s operations a second: %s in %s, with durable commits."
            .formatted(
                Quantities.count(Math.round(results.throughput())),
                Quantities.count(results.totalOperationCount()),
                Quantities.seconds(Duration.ofNanos(results.totalRunDurationAsNano()))));
    boolean passed = audit(used, results.totalOperationCount());
    findings.add(
        (generatedData ? "The data is from Kith's generator, not LDBC's. " : "")
            + "This is not an LDBC benchmark result.");
    return new Outcome(passed, table(results) + "\n" + String.join("\n", findings), run.results());
  }

  private void fitToStreams() {
    DriverConfiguration asked = settings.configuration();
    long wanted = asked.warmupCount() + asked.operationCount();
    long skipped = asked.skipCount();
    long available = run.guarded(() -> StreamCapacity.of(asked, skipped + wanted)) - skipped;
    if (available >= wanted) {
      return;
    }
    if (available <= 0) {
      throw new KithException("The update streams end before the run would start. Lower skip.");
    }
    long warmup = (long) ((double) asked.warmupCount() / wanted * available);
    settings.set(WARMUP_COUNT_ARG, warmup);
    settings.set(OPERATION_COUNT_ARG, available - warmup);
    findings.add("The run was shortened, to stop at the end of the update streams.");
  }

  /** The driver only logs its verdict, so its own validator is asked again. */
  private boolean audit(DriverConfiguration used, long operations) throws IOException {
    if (used.ignoreScheduledStartTimes()) {
      findings.add("The run was unpaced, so there is no schedule audit.");
      return true;
    }
    var delays =
        ResultsLogValidationSummary.fromJson(Files.readString(resultFile(used, "validation")));
    findings.add(
        "%s started on time, at a time compression ratio of %.3g."
            .formatted(
                Quantities.percent(1 - (double) delays.excessiveDelayCount() / operations),
                used.timeCompressionRatio()));
    var tolerances = new LdbcSnbInteractiveWorkload().resultsLogValidationTolerances(used, false);
    boolean passed = new ResultsLogValidator().validate(delays, tolerances, false).isSuccessful();
    findings.add(
        passed
            ? "PASSED SCHEDULE AUDIT"
            : "FAILED SCHEDULE AUDIT. Slow the schedule with -p %s N.".formatted(UPDATE_RATE));
    return passed;
  }

  private Path resultFile(DriverConfiguration used, String kind) {
    return run.results().resolve("%s-%s.json".formatted(used.name(), kind));
  }

  private static TextTable table(WorkloadResultsSnapshot results) {
    var table =
        new TextTable()
            .left("Operation")
            .right("Count")
            .right("Mean µs")
            .right("p99 µs")
            .right("Max µs");
    double microsPerUnit = (double) results.unit().toNanos(1) / MICROSECONDS.toNanos(1);
    for (OperationMetricsSnapshot operation : results.allMetrics()) {
      var time = operation.runTimeMetric();
      table.add(
          operation.name(),
          Quantities.count(operation.count()),
          Quantities.decimal(time.mean() * microsPerUnit),
          Quantities.count(Math.round(time.percentile99() * microsPerUnit)),
          Quantities.count(Math.round(time.max() * microsPerUnit)));
    }
    return table;
  }
}
