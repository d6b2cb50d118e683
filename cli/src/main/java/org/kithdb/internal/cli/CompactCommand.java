package org.kithdb.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.loader.Progress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "compact",
    description = "Rewrite a database's files with only its live data.",
    footer = {"", "Example: kith compact db"})
final class CompactCommand extends KithCommand {
  private static final int STEPS = 100;

  @Mixin private ExistingDatabase existing;

  private long stepsDone;

  @Override
  protected void run() throws IOException {
    Path folder = ExistingDatabase.require(existing.folder());
    long before = bytes(folder);
    Progress bar = TerminalProgress.on(err());
    bar.start("Compacting", STEPS);
    try {
      Database.compact(folder, Options.defaults(), part -> show(bar, (long) (part * STEPS)));
    } finally {
      bar.finish();
    }
    out()
        .printf(
            "Compacted %s from %s to %s.%n",
            folder, Quantities.bytes(before), Quantities.bytes(bytes(folder)));
  }

  private void show(Progress bar, long steps) {
    bar.advance(steps - stepsDone);
    stepsDone = steps;
  }

  private static long bytes(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.mapToLong(file -> file.toFile().length()).sum();
    }
  }
}
