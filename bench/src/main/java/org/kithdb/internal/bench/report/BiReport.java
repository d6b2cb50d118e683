package org.kithdb.internal.bench.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.kithdb.Durability;
import org.kithdb.internal.bench.Averages;
import org.kithdb.internal.bench.bi.BiResult;
import org.kithdb.internal.bench.bi.BiSettings;
import org.kithdb.internal.bench.report.Report.Conditions;
import org.kithdb.internal.bench.report.Section.Bar;
import org.kithdb.internal.snb.data.DataSet;

/** The report of the BI workload's power and throughput tests. */
public final class BiReport {
  private static final double MEBIBYTE = 1 << 20;

  private BiReport() {}

  /** Describes a run on {@code data}. */
  public static Report of(BiResult result, DataSet data) {
    List<Section> sections = new ArrayList<>(List.of(means(result)));
    Map<String, Double> oneThread = result.oneThreadUs();
    if (oneThread != null) {
      sections.add(speedups(result, oneThread));
    }
    sections.add(byDay("Writes of each day", result.batchSeconds()));
    sections.add(byDay("Reads of each day", result.readSeconds()));
    return new Report(
        "SNB Business Intelligence under Kith's runner",
        headlines(result),
        result.remarks(),
        sections,
        Conditions.of(data, Durability.SYNCED, settings(result)));
  }

  /** The few figures that sum a run up. */
  public static List<Fact> headlines(BiResult result) {
    List<Fact> facts = new ArrayList<>();
    if (result.powerScore() != null) {
      facts.add(Fact.of("power score", "%,.1f", result.powerScore()));
    }
    if (result.throughputScore() != null) {
      facts.add(Fact.of("throughput score", "%,.1f", result.throughputScore()));
    }
    double writes = Averages.median(result.batchSeconds().stream().mapToDouble(it -> it));
    facts.add(Fact.of("geometric mean", "%,.1f µs", result.geometricMeanUs()));
    facts.add(Fact.of("to load", "%,.1f s", result.loadSeconds()));
    facts.add(Fact.of("for the median day's writes", "%,.3f s", writes));
    if (result.peakResidentBytes() != null) {
      facts.add(Fact.of("resident at most", "%,.0f MiB", result.peakResidentBytes() / MEBIBYTE));
    }
    return facts;
  }

  private static Section means(BiResult result) {
    List<Section.Row> rows = new ArrayList<>();
    for (Map.Entry<String, Double> mean : result.meanUs().entrySet()) {
      int count = requireNonNull(result.rows().get(mean.getKey()));
      rows.add(new Section.Row("BI " + mean.getKey(), count, List.of(mean.getValue())));
    }
    return new Section.Latencies("Time per call, warmed up", "Result rows", List.of("mean"), rows);
  }

  private static Section speedups(BiResult result, Map<String, Double> oneThread) {
    List<Bar> bars = new ArrayList<>();
    for (Map.Entry<String, Double> mean : result.meanUs().entrySet()) {
      double alone = requireNonNull(oneThread.get(mean.getKey()));
      bars.add(new Bar("BI " + mean.getKey(), alone / mean.getValue()));
    }
    return new Section.Bars("All threads against one", "Times as fast", bars);
  }

  private static Section byDay(String title, List<Double> seconds) {
    return new Section.Bars(
        title,
        "Milliseconds",
        IntStream.range(0, seconds.size())
            .mapToObj(day -> new Bar("Day " + (day + 1), seconds.get(day) * 1e3))
            .toList());
  }

  private static List<Fact> settings(BiResult result) {
    BiSettings settings = result.settings();
    Double scale = settings.scaleFactor();
    return List.of(
        new Fact("Scale factor", scale == null ? "Unknown" : scale.toString()),
        new Fact("Operations", "In " + settings.language().title()),
        new Fact("Declared", settings.indexing().title()),
        Fact.of("Threads", "%d", result.threads()),
        Fact.of("Parameter rows", "At most %,d of each variant in a batch", settings.rows()),
        new Fact("Reads and writes", settings.concurrent() ? "Concurrent" : "Disjoint"),
        Fact.of("Warm-up", "%s s for each variant's mean", settings.warmupSeconds()),
        Fact.of("Measurement", "%s s for each variant's mean", settings.seconds()));
  }
}
