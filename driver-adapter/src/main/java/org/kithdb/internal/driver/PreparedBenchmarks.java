package org.kithdb.internal.driver;

import static java.util.Objects.requireNonNull;
import static org.ldbcouncil.snb.driver.control.ConsoleAndFileDriverConfiguration.IGNORE_SCHEDULED_START_TIMES_ARG;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.cli.driver.OfficialDriver.Benchmarks;
import org.kithdb.internal.bench.cli.driver.OfficialDriver.Outcome;
import org.kithdb.internal.bench.cli.driver.OfficialDriver.Setup;
import org.kithdb.internal.bench.report.Fact;
import org.kithdb.internal.cli.output.Quantities;
import org.ldbcouncil.snb.driver.control.OperationMode;

/** Benchmarks of one or more runs of the driver, which all read the same split of the updates. */
final class PreparedBenchmarks implements Benchmarks {
  /** An operation may start a second late, which is over 5% of a shorter trial. */
  private static final Duration CONVINCING_TRIAL = Duration.ofSeconds(20);

  private final Setup setup;
  private final int streams;
  private final Settings settings;
  private final Path results;

  PreparedBenchmarks(Setup setup, int streams) throws IOException {
    this.setup = setup;
    this.streams = streams;
    settings = new Settings(setup.properties());
    results = settings.createResultsFolder();
    DriverInputs.prepareWorkload(setup, streams, settings);
  }

  @Override
  public Outcome run() throws IOException {
    Measurement run = measure(Connection.to(setup.target()), settings, results);
    return new Findings(setup, streams, run, true).outcome(results);
  }

  @Override
  public Outcome runOnNothing() throws IOException {
    closeDatabase();
    Measurement run = measure(Connection.toNothing(), settings, results);
    return new Findings(setup, streams, run, false).outcome(results);
  }

  /** Kith goes first, so that it is the ceiling that gains from a warmer JVM. */
  @Override
  public Outcome compareWithCeiling() throws IOException {
    Measurement kith = measure(Connection.to(setup.target()), unpaced(), results.resolve("kith"));
    closeDatabase();
    var findings = new Findings(setup, streams, kith, true);
    findings.addCeiling(measure(Connection.toNothing(), unpaced(), results.resolve("do-nothing")));
    return findings.outcome(results);
  }

  @Override
  public Outcome findRate(int mostTrials, Consumer<String> trials) throws IOException {
    closeDatabase();
    Measurement flatOut = measureOnCopy(unpaced(), "unpaced");
    if (flatOut.updateShare() == 0) {
      throw new KithException("--find-rate varies the rate of updates, but none ran. Enable them.");
    }
    var search = new RateSearch(flatOut.opsPerSecond() * flatOut.updateShare());
    trials.accept("Unpaced: " + rates(search.next(), flatOut));
    Measurement best = null;
    long bestRate = 0;
    for (int trial = 1; trial <= mostTrials && !search.isSettled(); trial++) {
      long rate = search.next();
      Measurement run = measureOnCopy(Benchmark.pacedAt(rate, settings), "trial-" + trial);
      trials.accept(
          "Trial %s: %s, %s on time: %s"
              .formatted(
                  trial,
                  rates(rate, run),
                  Quantities.percent(run.audit().orElseThrow().onTimeShare()),
                  run.passed() ? "passed" : "failed"));
      search.record(run.passed());
      if (run.passed()) {
        best = run;
        bestRate = rate;
      }
    }
    trials.accept("");
    return best == null
        ? new Outcome(
            false, "No schedule stayed 95% on time. Raise --trials to go slower.", results)
        : fastest(best, bestRate, search);
  }

  private Outcome fastest(Measurement best, long rate, RateSearch search) {
    var findings = new Findings(setup, streams, best, true);
    findings.addHeadline(new Fact("updates due a second", Quantities.count(rate)));
    findings.addRemark(
        "The fastest schedule that passed: -p %s %s.".formatted(Benchmark.UPDATE_RATE, rate));
    if (!search.anyFailed()) {
      findings.addRemark("No trial failed, so a faster one may pass too.");
    }
    if (best.duration().compareTo(CONVINCING_TRIAL) < 0) {
      findings.addRemark(
          "So short a trial can pass at a pace that would not last. Raise operation_count, or use more data.");
    }
    return findings.outcome(results);
  }

  private static String rates(long updatesPerSecond, Measurement run) {
    return "%s updates a second, %s operations a second for %s"
        .formatted(
            Quantities.count(updatesPerSecond),
            Quantities.count(Math.round(run.opsPerSecond())),
            Quantities.seconds(run.duration()));
  }

  private Settings unpaced() {
    Settings unpaced = settings.copy();
    unpaced.set(IGNORE_SCHEDULED_START_TIMES_ARG, true);
    return unpaced;
  }

  /** Leaves its files fit to copy, and no background work to slow a later run. */
  private void closeDatabase() {
    ScratchDatabase loaded = setup.loaded();
    if (loaded != null) {
      loaded.database().close();
    }
  }

  private Measurement measureOnCopy(Settings given, String name) throws IOException {
    Path original = requireNonNull(setup.loaded(), "a server's database cannot be copied").folder();
    try (var copy = new FreshCopy(original, setup.workspace().resolve(name))) {
      return measure(
          Connection.to(copy.target(setup.target().language())), given, results.resolve(name));
    }
  }

  private Measurement measure(Connection connection, Settings given, Path folder)
      throws IOException {
    try (var run =
        new DriverRun(
            OperationMode.execute_benchmark, given, connection, folder, setup.progress())) {
      return new Benchmark(run).measure();
    }
  }
}
