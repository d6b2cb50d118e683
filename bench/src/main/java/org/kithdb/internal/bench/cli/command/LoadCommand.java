package org.kithdb.internal.bench.cli.command;

import java.nio.file.Path;
import java.time.Duration;
import org.kithdb.Options;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.SnbLoader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith load}. */
@Command(
    name = "load",
    description = "Load an SNB data set into a new database.",
    footer = {"", "Example: kith load db sf1 --replace"})
public final class LoadCommand extends KithCommand {
  @Parameters(index = "0", paramLabel = "DB", description = "The new database's folder.")
  private Path database;

  @Parameters(index = "1", paramLabel = "DATA", description = DataArgument.DESCRIPTION)
  private Path data;

  @Option(
      names = "--replace",
      description = "Replace the database in DB, once the new one is complete.")
  private boolean replace;

  @Option(
      names = "--bi",
      description = "Add the derived data of the BI reads, as is done for a BI data set.")
  private boolean bi;

  @Mixin private IndexingOption schema;
  @Mixin private MemoryLimitOption memoryLimit;

  @Override
  protected void run() {
    require(
        !bi || schema.indexing() == Indexing.FULL,
        "--bi adds derived data, and --no-derived leaves it out. Give one of them.");
    long start = System.nanoTime();
    DataSet set = DataSet.locate(data);
    SnbLoader.load(
        set,
        database,
        schema.indexing().declarations(bi || set.isBi()),
        memoryLimit.applyTo(Options.defaults()),
        replace,
        TerminalProgress.on(err()));
    Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
    out().printf("Loaded %s into %s in %s.%n", data, database, Quantities.seconds(elapsed));
  }
}
