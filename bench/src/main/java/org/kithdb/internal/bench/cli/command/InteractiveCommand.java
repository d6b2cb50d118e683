package org.kithdb.internal.bench.cli.command;

import org.jspecify.annotations.Nullable;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.report.InteractiveReport;
import org.kithdb.internal.bench.runner.InteractiveRunner;
import org.kithdb.internal.bench.runner.RunResult;
import org.kithdb.internal.bench.runner.RunSettings;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.loader.Progress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "interactive",
    description = {"Run the SNB Interactive mix on a scratch database.", RemoteOption.HELP},
    footer = {"", "Example: kith bench interactive sf1 --seconds 60 --html run.html"})
final class InteractiveCommand extends KithCommand {
  @Mixin private DataArgument data;
  @Mixin private CypherOption cypher;
  @Mixin private RemoteOption remote;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads that call operations. Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--seconds",
      paramLabel = "SECONDS",
      description =
          "How long to measure, unless the updates run out first. Default: ${DEFAULT-VALUE}.")
  private double seconds = 30;

  @Option(
      names = "--warmup",
      paramLabel = "SECONDS",
      description = "How long to run before measuring. Default: ${DEFAULT-VALUE}.")
  private double warmup = 30;

  @Option(
      names = "--streams",
      paramLabel = "N",
      description = "Update streams, each with one commit in flight. Default: ${DEFAULT-VALUE}.")
  private int streams = RunSettings.DEFAULT_STREAMS;

  @Option(
      names = "--tcr",
      paramLabel = "RATIO",
      description = "Keep to a schedule, at this time compression ratio, instead of flat out.")
  private @Nullable Double timeCompressionRatio;

  @Option(
      names = "--durability",
      paramLabel = "LEVEL",
      description = "synced (the default), or unsynced to see what the syncs cost.")
  private Durability durability = Durability.SYNCED;

  @Option(names = "--only-updates", description = "Leave out the reads.")
  private boolean onlyUpdates;

  @Mixin private MemoryLimitOption memory;

  @Mixin private JsonOption json;

  @Mixin private HtmlOption html;

  @Override
  protected void run() {
    RunSettings settings = settings();
    json.check();
    html.check();
    DataSet set = data.locate();
    Language language = cypher.language();
    var runner = new InteractiveRunner(set, settings);
    if (onlyUpdates) {
      runner.leaveOutReads();
    }
    Progress progress = TerminalProgress.on(err());
    if (remote.isGiven()) {
      try (var target = remote.connect(UpdateStreams.of(set)::requireFresh)) {
        report(runner.run(target, durability, progress), set);
      }
      return;
    }
    Options options = memory.applyTo(DataArgument.scratchOptions(durability));
    try (var scratch = ScratchDatabase.loadInChild(set, cypher.indexing(), options, progress)) {
      report(runner.run(scratch.target(language), durability, progress), set);
    }
  }

  private void report(RunResult result, DataSet set) {
    out().print(result.report());
    cypher.printNote();
    json.write(result);
    html.write(() -> InteractiveReport.of(result, set));
  }

  private RunSettings settings() {
    requireRange("--threads", threads, 1, RunSettings.MOST_THREADS);
    requirePositive("--seconds", seconds, RunSettings.MOST_SECONDS);
    requireRange("--warmup", warmup, 0, RunSettings.MOST_SECONDS);
    requireRange("--streams", streams, 1, UpdateStreams.MOST_STREAMS);
    if (timeCompressionRatio != null) {
      requirePositive("--tcr", timeCompressionRatio, 1);
    }
    return new RunSettings(threads, seconds, warmup, streams, timeCompressionRatio);
  }
}
