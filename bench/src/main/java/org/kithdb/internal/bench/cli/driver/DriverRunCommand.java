package org.kithdb.internal.bench.cli.driver;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.bench.cli.command.HtmlOption;
import org.kithdb.internal.bench.cli.command.RemoteOption;
import org.kithdb.internal.bench.cli.driver.OfficialDriver.Outcome;
import org.kithdb.internal.snb.data.DataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = {"Have the driver run the benchmark and audit its schedule.", RemoteOption.HELP},
    footer = {"", "Example: kith driver run sf1 -p kith.updates_per_second 5000"})
final class DriverRunCommand extends DriverMode {
  private static final int MOST_STREAMS = 1024;
  private static final int DEFAULT_TRIALS = 6;
  private static final int MOST_TRIALS = 30;

  @Option(
      names = "--streams",
      paramLabel = "N",
      description = "Update streams, each with one commit in flight. Default: ${DEFAULT-VALUE}.")
  private int streams = 32;

  @Option(
      names = "--find-rate",
      description = "Search for the fastest schedule that stays 95%% on time.")
  private boolean findRate;

  @Option(
      names = "--trials",
      paramLabel = "N",
      description = "The most schedules that --find-rate tries. Default: " + DEFAULT_TRIALS + ".")
  private @Nullable Integer trials;

  @Option(
      names = "--do-nothing",
      description = "Answer at once, without a database, to measure the driver itself.")
  private boolean doNothing;

  @Option(
      names = "--ceiling",
      description = "Run flat out on Kith, then as --do-nothing, and print the ratio.")
  private boolean ceiling;

  @Mixin private HtmlOption html;

  @Override
  List<String> readyFiles() {
    return findRate || doNothing || ceiling
        ? List.of("flat-out.properties", "run.properties")
        : List.of("run.properties");
  }

  @Override
  Job plan(DataSet data) {
    requireRange("--streams", streams, 1, MOST_STREAMS);
    require(
        Stream.of(findRate, doNothing, ceiling).filter(given -> given).count() <= 1,
        "Give only one of --find-rate, --do-nothing and --ceiling.");
    require(findRate || trials == null, "--trials needs --find-rate.");
    int mostTrials = trials == null ? DEFAULT_TRIALS : trials;
    requireRange("--trials", mostTrials, 1, MOST_TRIALS);
    html.check();
    checkWorkload(data);
    return (driver, setup) -> {
      OfficialDriver.Benchmarks benchmarks = driver.prepare(setup, streams);
      if (findRate) {
        return benchmarks.findRate(mostTrials, this::printNow);
      }
      if (ceiling) {
        return benchmarks.compareWithCeiling();
      }
      return doNothing ? benchmarks.runOnNothing() : benchmarks.run();
    };
  }

  @Override
  void save(Outcome outcome) {
    outcome.report().ifPresent(html::write);
  }

  private void printNow(String line) {
    out().println(line);
    out().flush();
  }
}
