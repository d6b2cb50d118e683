package org.kithdb.internal.bench.cli.command;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.cli.output.Quantities.hundredths;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.internal.bench.bi.BiBenchmark;
import org.kithdb.internal.bench.bi.BiResult;
import org.kithdb.internal.bench.bi.BiSettings;
import org.kithdb.internal.bench.bi.ScaleFactor;
import org.kithdb.internal.bench.report.BiReport;
import org.kithdb.internal.bench.runner.RunSettings;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.cli.output.TextTable;
import org.kithdb.internal.snb.data.DataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "bi",
    description = "Run the BI workload's power and throughput tests.",
    footer = {"", "Example: kith bench bi bi-sf1 --batches 3 --json bi.json"})
final class BiCommand extends KithCommand {
  private static final int MOST_SECONDS = 60;

  @Mixin private DataArgument data;
  @Mixin private CypherOption cypher;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads that a read may use. Default: one for each core.")
  private int threads = Options.defaults().scanThreads();

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "Parameter rows of each variant. Default: ${DEFAULT-VALUE}.")
  private int rows = BiSettings.LDBC_ROWS;

  @Option(
      names = "--batches",
      paramLabel = "N",
      description = "Days to run; 1 is the power test alone. Default: all.")
  private int batches = Integer.MAX_VALUE;

  @Option(names = "--concurrent", description = "Read during the throughput test's writes.")
  private boolean concurrent;

  @Option(names = "--scaling", description = "Also time the reads on one thread.")
  private boolean scaling;

  @Option(
      names = "--warmup",
      paramLabel = "SECONDS",
      description = "How long to warm each variant up. Default: ${DEFAULT-VALUE}.")
  private double warmup = 1;

  @Option(
      names = "--seconds",
      paramLabel = "SECONDS",
      description = "How long to measure each variant. Default: ${DEFAULT-VALUE}.")
  private double seconds = 0.5;

  @Option(
      names = "--scale",
      paramLabel = "SF",
      description =
          "The data's scale factor, for the scores. Default: the generator's, or from a name like sf10.")
  private @Nullable Double scaleFactor;

  @Option(
      names = "--results",
      paramLabel = "DIR",
      description = "Write LDBC's results.csv and timings.csv into this folder.")
  private @Nullable Path results;

  @Mixin private JsonOption json;

  @Mixin private HtmlOption html;
  @Mixin private MemoryLimitOption memory;

  @Override
  protected void run() {
    checkOptions();
    DataSet set = data.locate();
    Double scale = scaleFactor == null ? ScaleFactor.of(set) : scaleFactor;
    var settings =
        new BiSettings(
            cypher.language(),
            cypher.indexing(),
            rows,
            batches,
            concurrent,
            scaling,
            warmup,
            seconds,
            scale);
    Options options = memory.applyTo(DataArgument.scratchOptions(Durability.SYNCED));
    BiResult result =
        new BiBenchmark(set, settings, results, TerminalProgress.on(err()))
            .run(options.withScanThreads(threads));
    out().println(table(result));
    BiReport.headlines(result).forEach(it -> out().printf("%14s %s%n", it.value(), it.name()));
    out().println();
    result.remarks().forEach(out()::println);
    cypher.printNote();
    json.write(result);
    html.write(() -> BiReport.of(result, set));
  }

  private void checkOptions() {
    requireRange("--threads", threads, 1, RunSettings.MOST_THREADS);
    require(rows >= 1, "--rows must be at least 1.");
    require(batches >= 1, "--batches must be at least 1.");
    requireRange("--warmup", warmup, 0, MOST_SECONDS);
    requireRange("--seconds", seconds, 0, MOST_SECONDS);
    require(
        scaleFactor == null || (scaleFactor > 0 && Double.isFinite(scaleFactor)),
        "--scale must be a positive number.");
    json.check();
    html.check();
  }

  private static TextTable table(BiResult result) {
    Map<String, Double> oneThread = result.oneThreadUs();
    var table = new TextTable().left("Variant").right("Rows").right("Mean µs");
    if (oneThread != null) {
      table.right("One thread µs").right("Ratio");
    }
    for (Map.Entry<String, Double> mean : result.meanUs().entrySet()) {
      String variant = mean.getKey();
      String count = Quantities.count(requireNonNull(result.rows().get(variant)));
      List<String> cells = new ArrayList<>(List.of(variant, count, hundredths(mean.getValue())));
      if (oneThread != null) {
        double alone = requireNonNull(oneThread.get(variant));
        cells.addAll(List.of(hundredths(alone), hundredths(alone / mean.getValue())));
      }
      table.add(cells.toArray(String[]::new));
    }
    return table;
  }
}
