package org.kithdb.cli.snb;

import java.nio.file.Path;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.bench.ScratchDatabase;
import org.kithdb.bench.validation.Validation;
import org.kithdb.bench.validation.ValidationResult;
import org.kithdb.cli.KithCommand;
import org.kithdb.cli.MemoryLimitOption;
import org.kithdb.cli.output.Printable;
import org.kithdb.cli.output.Quantities;
import org.kithdb.cli.output.TerminalProgress;
import org.kithdb.error.KithException;
import org.kithdb.loader.snb.DataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code kith validate}. */
@Command(
    name = "validate",
    description = {"Check Kith's answers against a validation file.", RemoteOption.HELP},
    footer = {"", "Example: kith validate sf1 --file answers.csv"})
public final class ValidateCommand extends KithCommand {
  @Mixin private DataArgument data;
  @Mixin private RemoteOption remote;
  @Mixin private AnswersOption answers;
  @Mixin private MemoryLimitOption memory;

  @Override
  protected void run() {
    DataSet set = data.locate();
    Path file = answers.locate(set);
    ValidationResult result = remote.isGiven() ? replayOnServer(file) : replayOnScratch(set, file);
    if (!result.passed()) {
      throw new KithException("The answers differ from those in %s.".formatted(file));
    }
  }

  private ValidationResult replayOnServer(Path file) {
    try (var server = remote.connect(target -> Validation.requireFresh(file, target))) {
      ValidationResult result = Validation.run(file, server);
      out().println(Printable.lines(result.report()));
      return result;
    }
  }

  private ValidationResult replayOnScratch(DataSet set, Path file) {
    // The updates replay one at a time, and no answer depends on waiting for the disk after each.
    Options options = memory.applyTo(DataArgument.scratchOptions(Durability.UNSYNCED));
    try (var scratch = ScratchDatabase.load(set, options, TerminalProgress.on(err()))) {
      var watched = new PeakMemory(scratch.database(), scratch.target());
      ValidationResult result = Validation.run(file, watched);
      out().println(Printable.lines(result.report()));
      out()
          .printf(
              "Memory peaked at %s. The graph takes %s.%n",
              Quantities.bytes(watched.bytes()),
              Quantities.bytes(scratch.database().footprint().graphBytes()));
      return result;
    }
  }
}
