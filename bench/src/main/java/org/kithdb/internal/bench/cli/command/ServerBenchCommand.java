package org.kithdb.internal.bench.cli.command;

import org.kithdb.internal.bench.runner.RunSettings;
import org.kithdb.internal.bench.server.ServerBenchmark;
import org.kithdb.internal.bench.server.ServerResult;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.output.TerminalProgress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "server",
    description = "Measure what serving costs, against a bare echo and against the mix in-process.",
    footer = {"", "Example: kith bench server sf1 --json server.json"})
final class ServerBenchCommand extends KithCommand {
  @Mixin private DataArgument data;

  @Option(
      names = "--seconds",
      paramLabel = "SECONDS",
      description =
          "How long to measure each mix, unless the updates run out first. Default: ${DEFAULT-VALUE}.")
  private double seconds = 15;

  @Option(
      names = "--warmup",
      paramLabel = "SECONDS",
      description = "How long to run before measuring. Default: ${DEFAULT-VALUE}.")
  private double warmup = 15;

  @Option(names = "--no-derived", hidden = true)
  private boolean keysOnly;

  @Mixin private JsonOption json;

  @Override
  protected void run() {
    require(
        !keysOnly,
        "bench server calls the Java reads, which need derived data. Leave out --no-derived, or use bench interactive.");
    RunSettings settings = settings();
    json.check();
    ServerResult result = ServerBenchmark.run(data.locate(), settings, TerminalProgress.on(err()));
    out().print(result.report());
    json.write(result);
  }

  private RunSettings settings() {
    requirePositive("--seconds", seconds, RunSettings.MOST_SECONDS);
    requireRange("--warmup", warmup, 0, RunSettings.MOST_SECONDS);
    int cores = Runtime.getRuntime().availableProcessors();
    return new RunSettings(cores, seconds, warmup, RunSettings.DEFAULT_STREAMS, null);
  }
}
