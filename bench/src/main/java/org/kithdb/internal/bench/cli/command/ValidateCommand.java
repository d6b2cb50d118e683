package org.kithdb.internal.bench.cli.command;

import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.bi.BiValidation;
import org.kithdb.internal.bench.validation.Validation;
import org.kithdb.internal.bench.validation.ValidationResult;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.output.Printable;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kith validate}. */
@Command(
    name = "validate",
    description = {
      "Check Kith's answers against a validation file, or BI's expected states.",
      RemoteOption.HELP
    },
    footer = {"", "Example: kith validate sf1 --file answers.csv"})
public final class ValidateCommand extends KithCommand {
  @Mixin private DataArgument data;
  @Mixin private CypherOption cypher;
  @Mixin private RemoteOption remote;
  @Mixin private AnswersOption answers;
  @Mixin private MemoryLimitOption memory;

  @Option(
      names = "--expected",
      paramLabel = "DIR",
      description = "BI: the answers. Default: DATA's folder \"expected\" or \"validation\".")
  private @Nullable Path expected;

  @Option(
      names = "--queries",
      paramLabel = "N",
      split = ",",
      description = "BI: check only these reads, such as 5,6.")
  private Set<Integer> queries = new TreeSet<>();

  @Override
  protected void run() {
    DataSet set = data.locate();
    Language language = cypher.language();
    if (set.isBi()) {
      validateBi(set, language);
    } else {
      validateInteractive(set, language);
    }
  }

  private void validateBi(DataSet set, Language language) {
    require(
        !remote.isGiven() && !answers.isGiven(),
        "--url and --file are for Interactive data. Name BI's answers with --expected.");
    require(queries.stream().allMatch(n -> n >= 1 && n <= 20), "--queries must be 1 to 20.");
    Path states = expected == null ? set.expected() : expected;
    long mismatches =
        new BiValidation(
                set, language, states, queries, finding -> out().println(Printable.lines(finding)))
            .run(
                cypher.indexing(),
                memory.applyTo(DataArgument.scratchOptions(Durability.SYNCED)),
                TerminalProgress.on(err()));
    out().printf("%n%s: %s mismatches%n", mismatches == 0 ? "PASS" : "FAIL", mismatches);
    cypher.printNote();
    if (mismatches > 0) {
      throw new KithException("The database differs from the states in %s.".formatted(states));
    }
  }

  private void validateInteractive(DataSet set, Language language) {
    require(expected == null && queries.isEmpty(), "--expected and --queries are for BI data.");
    Path file = answers.locate(set);
    ValidationResult result =
        remote.isGiven() ? replayOnServer(file) : replayOnScratch(set, file, language);
    cypher.printNote();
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

  private ValidationResult replayOnScratch(DataSet set, Path file, Language language) {
    // The updates replay one at a time, and no answer depends on waiting for the disk after each.
    Options options = memory.applyTo(DataArgument.scratchOptions(Durability.UNSYNCED));
    try (var scratch =
        ScratchDatabase.load(set, cypher.indexing(), options, TerminalProgress.on(err()))) {
      var watched = new PeakMemory(scratch.database(), scratch.target(language));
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
