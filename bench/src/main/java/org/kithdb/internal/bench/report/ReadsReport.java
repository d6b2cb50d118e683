package org.kithdb.internal.bench.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.Durability;
import org.kithdb.internal.bench.reads.ReadSettings;
import org.kithdb.internal.bench.reads.ReadsResult;
import org.kithdb.internal.bench.reads.ReadsResult.AfterUpdates;
import org.kithdb.internal.bench.report.Report.Conditions;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Operation;

/** The report of the complex reads on one thread. */
public final class ReadsReport {
  private static final double MEBIBYTE = 1 << 20;

  private ReadsReport() {}

  /** Describes a run on {@code data}. */
  public static Report of(ReadsResult result, DataSet data) {
    List<Section> sections = new ArrayList<>();
    sections.add(
        new Section.Latencies(
            "Time per call",
            "Result rows",
            List.of("mean"),
            result.meanUs().entrySet().stream()
                .map(mean -> row(mean.getKey(), mean.getValue(), result))
                .toList()));
    AfterUpdates after = result.afterUpdates();
    if (after != null) {
      sections.add(
          new Section.Bars(
              "After all updates, against a fresh load",
              "Times as long",
              after.ratio().entrySet().stream()
                  .map(ratio -> new Section.Bar(ratio.getKey().name(), ratio.getValue()))
                  .toList()));
    }
    return new Report(
        "SNB complex reads on one thread",
        headlines(result),
        List.of("Each time is the mean call of the median pass, so pauses are left out."),
        sections,
        Conditions.of(data, after == null ? null : Durability.SYNCED, settings(result.settings())));
  }

  private static Section.Row row(Operation read, double micros, ReadsResult result) {
    return new Section.Row(read.name(), requireNonNull(result.rows().get(read)), List.of(micros));
  }

  private static List<Fact> headlines(ReadsResult result) {
    List<Fact> facts = new ArrayList<>();
    facts.add(Fact.of("geometric mean", "%,.2f µs", result.geometricMeanUs()));
    facts.add(Fact.of("to load", "%,.1f s", result.loadSeconds()));
    facts.add(Fact.of("on disk", "%,.0f MiB", result.diskBytes() / MEBIBYTE));
    if (result.residentBytes() != null) {
      facts.add(Fact.of("resident", "%,.0f MiB", result.residentBytes() / MEBIBYTE));
    }
    if (result.afterUpdates() != null) {
      facts.add(Fact.of("as long after updates", "%.2f×", result.afterUpdates().overallRatio()));
    }
    return facts;
  }

  private static List<Fact> settings(ReadSettings settings) {
    return List.of(
        new Fact("Operations", "In " + settings.language().title()),
        new Fact("Schema", settings.indexing().title()),
        Fact.of("Parameter rows", "At most %,d in a pass", settings.rows()),
        Fact.of("Warm-up", "%s s for each query", settings.warmupSeconds()),
        Fact.of("Measurement", "%s s for each query", settings.seconds()),
        new Fact("Graph", settings.preload() ? "Copied into memory" : "Mapped from its file"));
  }
}
