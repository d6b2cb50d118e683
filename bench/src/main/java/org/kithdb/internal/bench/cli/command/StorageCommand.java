package org.kithdb.internal.bench.cli.command;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.bench.storage.Figure;
import org.kithdb.internal.bench.storage.Space;
import org.kithdb.internal.bench.storage.StorageBenchmark;
import org.kithdb.internal.bench.storage.StorageReport;
import org.kithdb.internal.bench.storage.StorageResult;
import org.kithdb.internal.bench.storage.StorageSettings;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.cli.output.TextTable;
import org.kithdb.internal.snb.data.DataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "storage",
    description =
        "Measure opening, recovery, a long snapshot, churn, deletes from a hub, and growth.",
    footer = {"", "Examples:", "  kith bench storage sf1", "  kith bench storage --only churn,hub"})
final class StorageCommand extends KithCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "DATA",
      description = DataArgument.DESCRIPTION)
  private @Nullable Path data;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "PART",
      description = "open, recovery, snapshot, churn, hub or growth. The last three need no DATA.")
  private @Nullable Set<StorageSettings.Part> only;

  @Option(
      names = "--updates",
      paramLabel = "N",
      description = "The most updates to recover. Default: ${DEFAULT-VALUE}.")
  private int updates = 300_000;

  @Option(
      names = "--seconds",
      paramLabel = "SECONDS",
      description = "How long the snapshot is held. Default: ${DEFAULT-VALUE}.")
  private double seconds = 60;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Updates a second while it is held. Default: ${DEFAULT-VALUE}.")
  private int rate = 5000;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Rounds of churn. Default: ${DEFAULT-VALUE}.")
  private int rounds = 1_000_000;

  @Option(
      names = "--hub-edges",
      paramLabel = "N",
      description = "The hub's edges. Default: ${DEFAULT-VALUE}.")
  private int hubEdges = 1_000_000;

  @Option(
      names = "--deletes",
      paramLabel = "N",
      description = "How many of them to delete. Default: ${DEFAULT-VALUE}.")
  private int deletes = 100_000;

  @Option(
      names = "--keys",
      paramLabel = "N",
      description = "Nodes to add to the growing table. Default: ${DEFAULT-VALUE}.")
  private int keys = 1_000_000;

  @Mixin private IndexingOption schema;
  @Mixin private JsonOption json;

  @Mixin private HtmlOption html;

  @Override
  protected void run() {
    StorageSettings settings = settings();
    require(data != null || !settings.needsData(), "Give DATA, or --only churn,hub.");
    html.check();
    json.check();
    DataSet set = data == null || !settings.needsData() ? null : DataSet.locate(data);
    StorageResult result = new StorageBenchmark(settings, TerminalProgress.on(err())).run(set);
    printSpace(result.spaces());
    printFigures(result.figures());
    html.write(() -> StorageReport.of(result, set));
    json.write(result);
  }

  private StorageSettings settings() {
    requireRange("--updates", updates, 1, 1_000_000_000);
    requirePositive("--seconds", seconds, 3600);
    requireRange("--rate", rate, 1, 1_000_000);
    requireRange("--rounds", rounds, 100, 1_000_000_000);
    requireRange("--hub-edges", hubEdges, 100, 100_000_000);
    requireRange("--deletes", deletes, 10, hubEdges);
    requireRange("--keys", keys, 1, 1_000_000_000);
    require(only == null || !only.isEmpty(), "--only needs a part, such as churn.");
    var parts = only == null ? EnumSet.allOf(StorageSettings.Part.class) : EnumSet.copyOf(only);
    return new StorageSettings(
        parts, updates, seconds, rate, rounds, hubEdges, deletes, keys, schema.indexing());
  }

  private void printSpace(List<Space.Series> spaces) {
    for (Space.Series series : spaces) {
      var table = new TextTable().left(series.title());
      table.right("Memory").right("Graph").right("Disk").right("Resident");
      for (Space space : series.samples()) {
        Long resident = space.residentBytes();
        table.add(
            space.when(),
            Quantities.bytes(space.memoryBytes()),
            Quantities.bytes(space.graphBytes()),
            Quantities.bytes(space.diskBytes()),
            resident == null ? "" : Quantities.bytes(resident));
      }
      out().println(table);
    }
  }

  private void printFigures(List<Figure> figures) {
    var table = new TextTable().left("Measure").right("Value").right("Against").right("Ratio");
    table.left("Target").left("Met");
    for (Figure figure : figures) {
      Figure.Goal goal = figure.target();
      table.add(
          figure.name(),
          amount(figure.value(), figure),
          amount(figure.against(), figure),
          String.format(Locale.ROOT, "%.3f×", figure.ratio()),
          goal == null ? "" : goal.toString(),
          goal == null ? "" : goal.isMetBy(figure.ratio()) ? "yes" : "NO");
    }
    out().print(table);
  }

  private static String amount(double amount, Figure figure) {
    return Quantities.decimal(amount) + " " + figure.unit();
  }
}
