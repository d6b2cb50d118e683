package org.kithdb.internal.cli.snb;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.JsonFile;
import org.kithdb.internal.bench.runner.RunSettings;
import org.kithdb.internal.bench.server.ServerBenchmark;
import org.kithdb.internal.bench.server.ServerResult;
import org.kithdb.internal.cli.KithCommand;
import org.kithdb.internal.cli.output.OutputFile;
import org.kithdb.internal.cli.output.TerminalProgress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "server",
    description = "Measure what serving costs, against a bare echo and against the mix in-process.",
    footer = {"", "Example: kith bench server sf1 --json server.json"},
    showDefaultValues = true)
final class ServerBenchCommand extends KithCommand {
  @Mixin private DataArgument data;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long to measure each mix, unless the updates run out first.")
  private double seconds = 15;

  @Option(names = "--warmup", paramLabel = "S", description = "How long to run before measuring.")
  private double warmup = 15;

  @Option(names = "--json", paramLabel = "F", description = "Also write the result to this file.")
  private @Nullable Path json;

  @Override
  protected void run() {
    RunSettings settings = settings();
    if (json != null) {
      OutputFile.checkWritable(json);
    }
    ServerResult result = ServerBenchmark.run(data.locate(), settings, TerminalProgress.on(err()));
    out().print(result.report());
    if (json != null) {
      JsonFile.write(json, result);
    }
  }

  private RunSettings settings() {
    int cores = Runtime.getRuntime().availableProcessors();
    try {
      return new RunSettings(cores, seconds, warmup, RunSettings.DEFAULT_STREAMS, null);
    } catch (KithException outOfRange) {
      throw wrongUsage(String.valueOf(outOfRange.getMessage()));
    }
  }
}
