package org.kithdb.internal.bench.cli.command;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.bi.Batches;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kith apply}. */
@Command(
    name = "apply",
    description = "Apply a BI data set's daily inserts and deletes.",
    footer = {"", "Example: kith apply db bi-sf1 --until 2012-12-05"})
public final class ApplyCommand extends KithCommand {
  @Mixin private ExistingDatabase existing;

  @Parameters(
      index = "1",
      paramLabel = "DATA",
      description = "The data set that DB was loaded from.")
  private Path data;

  @Option(
      names = "--from",
      paramLabel = "DAY",
      description = "The first day to apply, as YYYY-MM-DD.")
  private LocalDate from = LocalDate.MIN;

  @Option(names = "--until", paramLabel = "DAY", description = "The last day to apply.")
  private LocalDate until = LocalDate.MAX;

  @Mixin private MemoryLimitOption memory;

  @Override
  protected void run() {
    Batches batches = Batches.of(DataSet.locate(data));
    List<LocalDate> days =
        batches.days().stream().filter(day -> !day.isBefore(from) && !day.isAfter(until)).toList();
    if (days.isEmpty()) {
      throw new KithException(
          data + ": no batch to apply. Check --from and --until against the folders in inserts.");
    }
    try (Database database = existing.open(memory.applyTo(Options.defaults()))) {
      for (LocalDate day : days) {
        long start = System.nanoTime();
        batches.read(day).applyTo(database, Language.JAVA);
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        out().printf("Applied %s in %s.%n", day, Quantities.seconds(elapsed));
        out().flush();
      }
    }
  }
}
