package org.kithdb.internal.bench.report;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.internal.bench.report.Report.Conditions;
import org.kithdb.internal.bench.runner.RunResult;
import org.kithdb.internal.bench.runner.RunSettings;
import org.kithdb.internal.snb.data.DataSet;

/** The report of the Interactive mix under Kith's own runner. */
public final class InteractiveReport {
  private InteractiveReport() {}

  /** Describes a run on {@code data}. */
  public static Report of(RunResult result, DataSet data) {
    return new Report(
        "SNB Interactive under Kith's runner",
        headlines(result),
        switch (result.ending()) {
          case TIME_UP -> List.of();
          case END_OF_STREAMS -> List.of("The run stopped early, at the end of the updates.");
          case HEAP_LIMIT -> List.of("The run stopped early: no more updates fitted in the heap.");
        },
        List.of(
            new Section.Throughput(
                "Throughput", List.of(new Section.Run("Kith", result.throughput()))),
            Section.Latencies.of("Latency", result.latency())),
        Conditions.of(data, result.durability(), settings(result)));
  }

  private static List<Fact> headlines(RunResult result) {
    List<Fact> facts = new ArrayList<>();
    facts.add(Fact.of("operations a second", "%,.0f", result.opsPerSecond()));
    facts.add(Fact.of("operations", "%,d", result.operations()));
    facts.add(Fact.of("measured", "%.1f s", result.seconds()));
    facts.add(Fact.of("in GC pauses", "%.2f%%", 100 * result.gcPauseShare()));
    Double onTime = result.onTimeShare();
    if (onTime != null) {
      facts.add(Fact.of("on time", "%.2f%%", Math.floor(onTime * 10_000) / 100));
    }
    return facts;
  }

  private static List<Fact> settings(RunResult result) {
    RunSettings settings = result.settings();
    Double ratio = settings.timeCompressionRatio();
    return List.of(
        new Fact("Operations", "In " + result.language().title()),
        Fact.of("Mix", "LDBC's frequencies for SF%d", result.mixScaleFactor()),
        Fact.of("Threads", "%d", settings.threads()),
        Fact.of("Update streams", "%,d", settings.streams()),
        new Fact("Pace", ratio == null ? "Flat out" : "Time compression ratio " + ratio),
        Fact.of("Warm-up", "At most %s s", settings.warmupSeconds()),
        Fact.of("Measurement", "At most %s s", settings.seconds()));
  }
}
