package org.kithdb.cli.snb;

import java.nio.file.Path;
import org.kithdb.Durability;
import org.kithdb.bench.validation.Validation;
import org.kithdb.bench.validation.ValidationResult;
import org.kithdb.cli.KithCommand;
import org.kithdb.cli.output.Printable;
import org.kithdb.cli.output.TerminalProgress;
import org.kithdb.error.KithException;
import org.kithdb.loader.snb.DataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code kith validate}. */
@Command(name = "validate", description = "Check Kith's answers against a validation file.")
public final class ValidateCommand extends KithCommand {
  @Mixin private DataArgument data;
  @Mixin private AnswersOption answers;

  @Override
  protected void run() {
    DataSet set = data.locate();
    Path file = answers.locate(set);
    ValidationResult result;
    // The updates replay one at a time, and no answer depends on waiting for the disk after each.
    try (var scratch =
        DataArgument.loadScratch(set, Durability.UNSYNCED, TerminalProgress.on(err()))) {
      result = Validation.run(file, scratch.target());
    }
    out().println(Printable.lines(result.report()));
    if (!result.passed()) {
      throw new KithException("The answers differ from those in %s.".formatted(file));
    }
  }
}
