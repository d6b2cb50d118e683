package org.kithdb.internal.cli.snb;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.JsonFile;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.report.InteractiveReport;
import org.kithdb.internal.bench.runner.InteractiveRunner;
import org.kithdb.internal.bench.runner.RunResult;
import org.kithdb.internal.bench.runner.RunSettings;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.cli.KithCommand;
import org.kithdb.internal.cli.MemoryLimitOption;
import org.kithdb.internal.cli.output.HtmlOption;
import org.kithdb.internal.cli.output.OutputFile;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.loader.Progress;
import org.kithdb.internal.loader.snb.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "interactive",
    description = {"Run the SNB Interactive mix on a scratch database.", RemoteOption.HELP},
    footer = {"", "Example: kith bench interactive sf1 --seconds 60 --html run.html"},
    showDefaultValues = true)
final class InteractiveCommand extends KithCommand {
  @Mixin private DataArgument data;
  @Mixin private CypherOption cypher;
  @Mixin private RemoteOption remote;

  @Option(names = "--threads", paramLabel = "N", description = "Threads that call operations.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long to measure, unless the updates run out first.")
  private double seconds = 30;

  @Option(names = "--warmup", paramLabel = "S", description = "How long to run before measuring.")
  private double warmup = 30;

  @Option(
      names = "--streams",
      paramLabel = "N",
      description = "Update streams, each with one commit in flight.")
  private int streams = RunSettings.DEFAULT_STREAMS;

  @Option(
      names = "--tcr",
      paramLabel = "R",
      description = "Keep to a schedule, at this time compression ratio, instead of flat out.")
  private @Nullable Double timeCompressionRatio;

  @Option(
      names = "--durability",
      paramLabel = "D",
      description = "synced, or unsynced to see what the syncs cost.")
  private Durability durability = Durability.SYNCED;

  @Mixin private MemoryLimitOption memory;

  @Option(names = "--json", paramLabel = "F", description = "Also write the result to this file.")
  private @Nullable Path json;

  @Mixin private HtmlOption html;

  @Override
  protected void run() {
    RunSettings settings = settings();
    if (json != null) {
      OutputFile.checkWritable(json);
    }
    html.check();
    DataSet set = data.locate();
    Language language = cypher.languageFor(set);
    var runner = new InteractiveRunner(set, settings);
    Progress progress = TerminalProgress.on(err());
    if (remote.isGiven()) {
      try (var target = remote.connect(UpdateStreams.of(set)::requireFresh)) {
        report(runner.run(target, durability, progress), set);
      }
      return;
    }
    Options options = memory.applyTo(DataArgument.scratchOptions(durability));
    try (var scratch = ScratchDatabase.loadInChild(set, options, progress)) {
      report(runner.run(scratch.target(language), durability, progress), set);
    }
  }

  private void report(RunResult result, DataSet set) {
    out().print(result.report());
    cypher.printNote();
    if (json != null) {
      JsonFile.write(json, result);
    }
    html.write(() -> InteractiveReport.of(result, set));
  }

  private RunSettings settings() {
    try {
      return new RunSettings(threads, seconds, warmup, streams, timeCompressionRatio);
    } catch (KithException outOfRange) {
      throw wrongUsage(String.valueOf(outOfRange.getMessage()));
    }
  }
}
