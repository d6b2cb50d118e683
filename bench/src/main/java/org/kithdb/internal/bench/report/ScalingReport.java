package org.kithdb.internal.bench.report;

import java.util.List;
import org.kithdb.internal.bench.report.Report.Conditions;
import org.kithdb.internal.bench.report.Section.Bar;
import org.kithdb.internal.bench.scaling.ScalingResult;
import org.kithdb.internal.snb.data.DataSet;

/** The report of a reader beside another reader, and beside a writer. */
public final class ScalingReport {
  private static final String UNIT = "Reads a second";

  private ScalingReport() {}

  /** Describes a run on {@code data}. */
  public static Report of(ScalingResult result, DataSet data) {
    ScalingResult.Threads threads = result.threads();
    ScalingResult.Writer writer = result.writer();
    return new Report(
        "How SNB reads scale",
        List.of(
            Fact.of("as fast on two threads", "%.2f×", threads.speedup()),
            Fact.of("as long beside a writer", "%.2f×", writer.slowdown()),
            Fact.of("the CPU time beside it", "%.2f×", writer.cpuSlowdown()),
            Fact.of("updates a second", "%,.0f", writer.updatesPerSecond())),
        List.of("Each figure is a median over rounds, and each ratio is taken within a round."),
        List.of(
            new Section.Bars(
                "One reader and two",
                UNIT,
                List.of(
                    new Bar("1 thread", threads.oneThreadReadsPerSecond()),
                    new Bar("2 threads", threads.twoThreadsReadsPerSecond()))),
            new Section.Bars(
                "A reader beside a writer",
                UNIT,
                List.of(
                    new Bar("Writer off", writer.aloneReadsPerSecond()),
                    new Bar("Writer on", writer.besideReadsPerSecond())))),
        Conditions.of(
            data,
            result.durability(),
            List.of(
                new Fact("Operations", "In " + result.language().title()),
                Fact.of("Measurement", "At most %s s for each comparison", result.seconds()),
                Fact.of("Rounds with two readers", "%,d", threads.rounds()),
                Fact.of("Rounds with the writer", "%,d", writer.rounds()))));
  }
}
