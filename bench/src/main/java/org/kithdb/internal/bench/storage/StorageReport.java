package org.kithdb.internal.bench.storage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.Durability;
import org.kithdb.internal.bench.report.Fact;
import org.kithdb.internal.bench.report.Report;
import org.kithdb.internal.bench.report.Report.Conditions;
import org.kithdb.internal.bench.report.Section;
import org.kithdb.internal.bench.report.Section.Bar;
import org.kithdb.internal.snb.data.DataSet;

/** The storage benchmark's page of charts. */
public final class StorageReport {
  private StorageReport() {}

  /** Describes a run on {@code data}, or on no data set. */
  public static Report of(StorageResult result, @Nullable DataSet data) {
    List<Fact> headlines = new ArrayList<>();
    List<Section> sections = new ArrayList<>();
    for (Figure figure : result.figures()) {
      Figure.Goal goal = figure.target();
      if (goal != null) {
        String verdict = goal.isMetBy(figure.ratio()) ? "" : ", MISSED";
        headlines.add(
            Fact.of("%s (%s%s)".formatted(figure.name(), goal, verdict), "%.2f×", figure.ratio()));
      }
    }
    List<Bar> ratios = result.figures().stream().map(f -> new Bar(f.name(), f.ratio())).toList();
    sections.add(new Section.Bars("All ratios", "Ratio", ratios));
    for (Space.Series series : result.spaces()) {
      sections.add(chart(series, "Memory", Space::memoryBytes));
      sections.add(chart(series, "Graph", Space::graphBytes));
      sections.add(chart(series, "Disk", Space::diskBytes));
    }
    return new Report(
        "Opening, recovery and space",
        headlines,
        List.of("Each figure is a ratio within this run. The files were in the system's cache."),
        sections,
        new Conditions(
            data == null ? Path.of("none") : data.graph(),
            result.generatedData(),
            Durability.SYNCED,
            result.machine(),
            facts(result.settings())));
  }

  private static Section chart(Space.Series series, String size, ToLongFunction<Space> bytes) {
    return new Section.Bars(
        size + ". " + series.title(),
        "MiB",
        series.samples().stream()
            .map(space -> new Bar(space.when(), bytes.applyAsLong(space) / Space.MEBIBYTE))
            .toList());
  }

  private static List<Fact> facts(StorageSettings settings) {
    return List.of(
        Fact.of("Recovery", "At most %,d updates", settings.updates()),
        Fact.of(
            "Snapshot", "%s s, at most %,d updates a second", settings.seconds(), settings.rate()),
        Fact.of("Churn", "%,d rounds", settings.rounds()),
        Fact.of("Hub", "%,d of %,d edges", settings.deletes(), settings.hubEdges()));
  }
}
