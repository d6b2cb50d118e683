package org.kithdb.internal.bench.cli.command;

import java.util.List;
import org.kithdb.Database;
import org.kithdb.Durability;
import org.kithdb.internal.bench.ScratchFolder;
import org.kithdb.internal.bench.runner.InteractiveRunner;
import org.kithdb.internal.bench.runner.RunResult;
import org.kithdb.internal.bench.runner.RunSettings;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.cli.output.TextTable;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.generator.Generator;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code kith demo}. */
@Command(
    name = "demo",
    description = "Generate a social network, load it and run SNB's mix on it.",
    footer = {"", "Example: kith demo --scale 0.5"})
public final class DemoCommand extends KithCommand {
  private static final double SECONDS = 6;
  private static final double WARM_UP_SECONDS = 4;

  @Mixin private ScaleOption size;

  @Override
  protected void run() {
    double scale = size.value();
    Progress progress = TerminalProgress.on(err());
    try (var folder = new ScratchFolder()) {
      out().printf("Generating a social network at scale %s. It is not LDBC's data.%n", scale);
      Generator.generate(folder.path(), scale, GenerateCommand.DEFAULT_SEED, progress);
      loadAndRun(DataSet.locate(folder.path()), progress);
    }
  }

  private void loadAndRun(DataSet data, Progress progress) {
    int threads = Runtime.getRuntime().availableProcessors();
    var runner =
        new InteractiveRunner(
            data,
            new RunSettings(threads, SECONDS, WARM_UP_SECONDS, RunSettings.DEFAULT_STREAMS, null));
    try (var scratch = DataArgument.loadScratch(data, Indexing.FULL, Durability.SYNCED, progress)) {
      Database database = scratch.database();
      out()
          .printf(
              "Loaded %s nodes and %s edges in %s s. Running the SNB Interactive mix.%n%n",
              count(database, database.schema().tables()),
              count(database, database.schema().relations()),
              Quantities.decimal(scratch.loadSeconds()));
      print(runner.run(scratch.target(), Durability.SYNCED, progress), threads);
    }
  }

  private void print(RunResult result, int threads) {
    var table =
        new TextTable()
            .left("Operation")
            .right("Calls")
            .right("Median µs")
            .right("p99 µs")
            .left("What it does");
    result
        .latency()
        .forEach(
            (operation, latency) ->
                table.add(
                    operation.name(),
                    Quantities.count(latency.count()),
                    Quantities.decimal(latency.p50Us()),
                    Quantities.decimal(latency.p99Us()),
                    operation.procedure().description()));
    out().println(table);
    out()
        .printf(
            """
            %s operations a second on %s threads, over %s s.
            An update's time includes waiting for the disk: every commit was synced.
            The data is made up and the run is short. This is not an LDBC benchmark result.

            Next: kith generate data && kith load db data && kith call db
            """,
            Quantities.count(Math.round(result.opsPerSecond())),
            threads,
            Quantities.decimal(result.seconds()));
  }

  private static String count(Database database, List<? extends Table> tables) {
    return Quantities.count(database.read(tx -> tables.stream().mapToLong(tx::count).sum()));
  }
}
