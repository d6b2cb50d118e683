package org.kithdb.internal.bench.cli.command;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.cli.output.Quantities.hundredths;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.bench.reads.ComplexReads;
import org.kithdb.internal.bench.reads.ReadSettings;
import org.kithdb.internal.bench.reads.ReadsBenchmark;
import org.kithdb.internal.bench.reads.ReadsResult;
import org.kithdb.internal.bench.reads.ReadsResult.AfterUpdates;
import org.kithdb.internal.bench.report.ReadsReport;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.cli.output.TextTable;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Operation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "reads",
    description = "Time each complex read on one thread.",
    footer = {"", "Example: kith bench reads sf1 --json reads.json"})
final class ReadsCommand extends KithCommand {
  private static final int MOST_SECONDS = 60;

  @Mixin private DataArgument data;
  @Mixin private CypherOption cypher;

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "Parameter rows of each query. Default: ${DEFAULT-VALUE}.")
  private int rows = ComplexReads.DEFAULT_ROWS;

  @Option(
      names = "--warmup",
      paramLabel = "SECONDS",
      description = "How long to warm each query up. Default: ${DEFAULT-VALUE}.")
  private double warmup = 1.5;

  @Option(
      names = "--seconds",
      paramLabel = "SECONDS",
      description = "How long to measure each query. Default: ${DEFAULT-VALUE}.")
  private double seconds = 0.5;

  @Option(
      names = "--preload",
      description = "Copy the graph into huge pages, instead of mapping its file.")
  private boolean preload;

  @Option(
      names = "--after-updates",
      description = "Then apply all updates, and compare with a fresh load of the result.")
  private boolean afterUpdates;

  @Option(
      names = "--answers",
      paramLabel = "FILE",
      description = "Write the timed calls and their rows to this validation file.")
  private @Nullable Path answers;

  @Mixin private JsonOption json;

  @Mixin private HtmlOption html;

  @Override
  protected void run() {
    require(rows >= 1, "--rows must be at least 1.");
    requireRange("--warmup", warmup, 0, MOST_SECONDS);
    requireRange("--seconds", seconds, 0, MOST_SECONDS);
    if (answers != null) {
      OutputFile.checkWritable(answers);
    }
    json.check();
    html.check();
    DataSet set = data.locate();
    var settings =
        new ReadSettings(
            rows, warmup, seconds, preload, afterUpdates, cypher.language(), cypher.indexing());
    ReadsResult result = new ReadsBenchmark(set, settings, TerminalProgress.on(err())).run(answers);
    print(result);
    if (result.afterUpdates() != null) {
      print(result.afterUpdates());
    }
    cypher.printNote();
    json.write(result);
    html.write(() -> ReadsReport.of(result, set));
  }

  private void print(ReadsResult result) {
    var table = new TextTable().left("Query").right("Mean µs").right("Rows");
    for (Operation read : result.meanUs().keySet()) {
      long count = requireNonNull(result.rows().get(read));
      table.add(read.name(), cell(result.meanUs(), read), Quantities.count(count));
    }
    table.add("Geometric mean", hundredths(result.geometricMeanUs()), "");
    out().println(table);
    out()
        .printf(
            "Loaded in %s s, opened in %s s. %s on disk.%n",
            hundredths(result.loadSeconds()),
            hundredths(result.openSeconds()),
            Quantities.bytes(result.diskBytes()));
    if (result.residentBytes() != null && result.loadPeakResidentBytes() != null) {
      out()
          .printf(
              "%s resident after the queries; the load peaked at %s.%n",
              Quantities.bytes(result.residentBytes()),
              Quantities.bytes(result.loadPeakResidentBytes()));
    }
  }

  private void print(AfterUpdates after) {
    var table =
        new TextTable().left("Query").right("Updated µs").right("Reloaded µs").right("Ratio");
    for (Operation read : after.updatedUs().keySet()) {
      table.add(
          read.name(),
          cell(after.updatedUs(), read),
          cell(after.reloadedUs(), read),
          cell(after.ratio(), read));
    }
    table.add(
        "Geometric mean",
        hundredths(after.updatedGeometricMeanUs()),
        hundredths(after.reloadedGeometricMeanUs()),
        hundredths(after.overallRatio()));
    out()
        .printf(
            "%nAfter %s updates in %s s, with the same rows from both:%n%n%s",
            Quantities.count(after.updates()), hundredths(after.updateSeconds()), table);
  }

  private static String cell(Map<Operation, Double> column, Operation read) {
    return hundredths(requireNonNull(column.get(read)));
  }
}
