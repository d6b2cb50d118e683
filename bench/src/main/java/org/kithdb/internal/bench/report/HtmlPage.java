package org.kithdb.internal.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.kithdb.error.StorageException;
import org.kithdb.internal.bench.report.Report.Conditions;
import org.kithdb.internal.bench.runner.Machine;

/**
 * Fills the page's template, which escapes all of a report's text. Nothing from a report enters a
 * script: each chart reads its data from an attribute of its canvas.
 */
final class HtmlPage {
  // The version is the one in pom.xml.
  private static final String CHART_JS = "/META-INF/resources/webjars/chart.js/4.5.1/";
  private static final JsonMapper JSON = new JsonMapper();

  private HtmlPage() {}

  static void write(Report report, Path file) {
    try {
      Files.write(file, render(report).getBytes(UTF_8));
    } catch (IOException e) {
      throw new StorageException(
          file + ": cannot write the page. Give a file in a folder that you can write to.", e);
    }
  }

  private static String render(Report report) {
    Conditions conditions = report.conditions();
    return Mustache.compiler()
        .compile(resource("page.html"))
        .execute(
            Map.of(
                "report", report,
                "generatedData", conditions.generatedData(),
                "charts", report.sections().stream().map(HtmlPage::chart).toList(),
                "lists",
                    List.of(
                        Map.of("title", "Settings", "facts", settings(conditions)),
                        Map.of("title", "Machine", "facts", machine(conditions.machine()))),
                "style", resource("page.css"),
                "library", resource(CHART_JS + "dist/chart.umd.min.js"),
                "licence", resource(CHART_JS + "LICENSE.md"),
                "script", resource("charts.js")));
  }

  private static Map<String, Object> chart(Section section) {
    String kind =
        switch (section) {
          case Section.Throughput _ -> "throughput";
          case Section.Latencies _ -> "latencies";
          case Section.Bars _ -> "bars";
        };
    return Map.of(
        "title",
        section.title(),
        "kind",
        kind,
        "json",
        JSON.valueToTree(section).toString(),
        "tables",
        section instanceof Section.Latencies all ? List.of(table(all)) : List.of());
  }

  private static Map<String, Object> table(Section.Latencies latencies) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Section.Row row : latencies.rows()) {
      List<String> cells = new ArrayList<>();
      cells.add(String.format(Locale.ROOT, "%,d", row.count()));
      row.micros().forEach(time -> cells.add(String.format(Locale.ROOT, "%,.1f", time)));
      rows.add(Map.of("operation", row.operation(), "cells", cells));
    }
    return Map.of(
        "counted", latencies.counted(), "statistics", latencies.statistics(), "rows", rows);
  }

  private static List<Fact> settings(Conditions conditions) {
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("Data", conditions.data().toString()));
    facts.add(
        new Fact(
            "Durability",
            switch (conditions.durability()) {
              case SYNCED -> "Durable: each commit is acknowledged after the log is synced";
              case UNSYNCED -> "NOT durable: the log is not synced";
              case null -> "Nothing was committed";
            }));
    facts.addAll(conditions.settings());
    return facts;
  }

  private static List<Fact> machine(Machine machine) {
    return List.of(
        Fact.of("Cores", "%d", machine.cores()),
        Fact.of("Memory", "%.1f GiB", machine.memoryBytes() / (double) (1 << 30)),
        new Fact("System", machine.os()),
        new Fact("Java", machine.java()));
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(HtmlPage.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
