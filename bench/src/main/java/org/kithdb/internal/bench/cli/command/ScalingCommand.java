package org.kithdb.internal.bench.cli.command;

import org.kithdb.internal.bench.report.ScalingReport;
import org.kithdb.internal.bench.scaling.ScalingBenchmark;
import org.kithdb.internal.bench.scaling.ScalingResult;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TerminalProgress;
import org.kithdb.internal.cli.output.TextTable;
import org.kithdb.internal.snb.data.DataSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "scaling",
    description = "Compare a reader alone with one beside a reader, and beside a writer.",
    footer = {"", "Example: kith bench scaling sf1 --seconds 5"})
final class ScalingCommand extends KithCommand {
  private static final int MOST_SECONDS = 3600;

  @Mixin private DataArgument data;
  @Mixin private CypherOption cypher;

  @Option(
      names = "--seconds",
      paramLabel = "SECONDS",
      description =
          "How long to measure each comparison, after half as long to warm up. Default: ${DEFAULT-VALUE}.")
  private double seconds = 10;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "The writer's updates a second. Default: as many as it can.")
  private int rate = Integer.MAX_VALUE;

  @Mixin private JsonOption json;

  @Mixin private HtmlOption html;

  @Override
  protected void run() {
    requirePositive("--seconds", seconds, MOST_SECONDS);
    requireRange("--rate", rate, 1, Integer.MAX_VALUE);
    json.check();
    html.check();
    DataSet set = data.locate();
    ScalingResult result =
        new ScalingBenchmark(
                set,
                seconds,
                rate,
                cypher.language(),
                cypher.indexing(),
                TerminalProgress.on(err()))
            .run();
    print(result.threads(), result.writer());
    cypher.printNote();
    json.write(result);
    html.write(() -> ScalingReport.of(result, set));
  }

  private void print(ScalingResult.Threads threads, ScalingResult.Writer writer) {
    var table = new TextTable().left("Measure").right("Median");
    table.add("Reads a second, 1 thread", rate(threads.oneThreadReadsPerSecond()));
    table.add("Reads a second, 2 threads", rate(threads.twoThreadsReadsPerSecond()));
    table.add("Speed-up", ratio(threads.speedup()));
    table.add("Reads a second, writer off", rate(writer.aloneReadsPerSecond()));
    table.add("Reads a second, writer on", rate(writer.besideReadsPerSecond()));
    table.add("Durable updates a second", rate(writer.updatesPerSecond()));
    table.add("Slowdown", ratio(writer.slowdown()));
    table.add("Slowdown in the reader's CPU time", ratio(writer.cpuSlowdown()));
    out().println(table);
    out()
        .printf(
            "%s rounds with two readers, %s with the writer.%n", threads.rounds(), writer.rounds());
  }

  private static String rate(double perSecond) {
    return Quantities.count(Math.round(perSecond));
  }

  private static String ratio(double ratio) {
    return Quantities.hundredths(ratio) + "×";
  }
}
