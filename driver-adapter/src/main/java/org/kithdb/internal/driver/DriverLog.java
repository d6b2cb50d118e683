package org.kithdb.internal.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import org.kithdb.loader.Progress;
import org.ldbcouncil.snb.driver.control.LoggingService;
import org.ldbcouncil.snb.driver.control.RecentThroughputAndDuration;
import org.ldbcouncil.snb.driver.runtime.metrics.SimpleDetailedWorkloadMetricsFormatter;
import org.ldbcouncil.snb.driver.runtime.metrics.SimpleSummaryWorkloadMetricsFormatter;
import org.ldbcouncil.snb.driver.runtime.metrics.WorkloadResultsSnapshot;
import org.ldbcouncil.snb.driver.runtime.metrics.WorkloadStatusSnapshot;

/**
 * Keeps all that the driver says in a file. While it is open, that includes {@code System.out} and
 * {@code System.err}, where the driver prints a line per validated operation and its stack traces.
 */
final class DriverLog implements LoggingService, AutoCloseable {
  private final PrintStream savedOut = System.out;
  private final PrintStream savedErr = System.err;
  private final PrintStream file;
  private final Progress progress;
  private long doneInPhase;

  DriverLog(Path path, Progress progress) throws IOException {
    this.file = new PrintStream(path.toFile(), UTF_8);
    this.progress = progress;
    System.setOut(file);
    System.setErr(file);
  }

  @Override
  public void info(String message) {
    file.println(message);
  }

  @Override
  public synchronized void status(
      WorkloadStatusSnapshot status, RecentThroughputAndDuration recent, long completionTime) {
    file.printf(
        "%s operations after %s ms%n", status.operationCount(), status.runDurationAsMilli());
    progress.advance(status.operationCount() - doneInPhase);
    doneInPhase = status.operationCount();
  }

  /** Ends the warm-up. */
  @Override
  public synchronized void summaryResult(WorkloadResultsSnapshot results) {
    info(new SimpleSummaryWorkloadMetricsFormatter().format(results));
    doneInPhase = 0;
  }

  @Override
  public void detailedResult(WorkloadResultsSnapshot results) {
    info(new SimpleDetailedWorkloadMetricsFormatter().format(results));
  }

  void failure(Throwable failure) {
    failure.printStackTrace(file);
  }

  @Override
  public void close() {
    System.setOut(savedOut);
    System.setErr(savedErr);
    file.close();
  }
}
