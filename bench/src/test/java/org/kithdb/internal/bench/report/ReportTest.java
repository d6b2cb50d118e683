package org.kithdb.internal.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Durability;
import org.kithdb.internal.bench.report.Report.Conditions;
import org.kithdb.internal.bench.runner.Machine;
import org.kithdb.internal.bench.runner.RunResult.Interval;
import org.kithdb.internal.bench.runner.RunResult.Latency;

class ReportTest {
  private static final String HOSTILE =
      "\"'></title></script><script>alert(1)</script><img src=x onerror=alert(2)><!--{{style}}&lt;";

  @TempDir Path folder;

  @Test
  void textNeverBecomesMarkupOrScript() throws IOException {
    Document plain = page("plain", false, Durability.SYNCED);
    Document hostile = page(HOSTILE, false, Durability.SYNCED);

    assertThat(hostile.getAllElements().stream().map(Element::tagName).toList())
        .isEqualTo(plain.getAllElements().stream().map(Element::tagName).toList());
    assertThat(hostile.select("script").html()).isEqualTo(plain.select("script").html());
    assertThat(hostile.select("h1, h2, dd, tbody th").eachText()).contains(HOSTILE);
    assertThat(hostile.expectFirst("dd").text()).isEqualTo(HOSTILE);
    String data = hostile.expectFirst("canvas").attr("data-section");
    assertThat(new JsonMapper().readTree(data).at("/runs/0/name").asText()).isEqualTo(HOSTILE);
  }

  @Test
  void pageHoldsItsLibraryWithTheLicenceAndLoadsNothing() throws IOException {
    Document page = page("plain", false, Durability.SYNCED);
    assertThat(page.select("[src], [href]")).isEmpty();
    assertThat(page.expectFirst("script").data()).contains("Chart.js Contributors");
    assertThat(page.select("footer").text()).contains("Permission is hereby granted");
  }

  @Test
  void tableHasEveryStatisticUnderItsHeading() throws IOException {
    Document page = page("IC1", false, Durability.SYNCED);
    assertThat(page.select("tr").eachText())
        .containsExactly(
            "Operation Calls mean µs p50 µs p90 µs p99 µs p99.9 µs max µs",
            "IC1 1,200 2.5 2.0 3.0 4.0 5.0 6,000.0");
  }

  @Test
  void pageSaysWhatTheFiguresAreNot() throws IOException {
    assertThat(page("plain", false, Durability.SYNCED).text())
        .contains("not an LDBC benchmark result", "after the log is synced")
        .doesNotContain("generator", "NOT durable");
    assertThat(page("plain", true, Durability.UNSYNCED).text())
        .contains("not an LDBC benchmark result", "Kith's generator", "NOT durable");
  }

  /** A page with {@code text} in every place that takes text. */
  private Document page(String text, boolean generated, Durability durability) throws IOException {
    List<Fact> facts = List.of(new Fact(text, text));
    List<Section> sections =
        List.of(
            new Section.Throughput(
                text, List.of(new Section.Run(text, List.of(new Interval(1, 1200))))),
            Section.Latencies.of(text, Map.of(text, new Latency(1200, 2.5, 2, 3, 4, 5, 6000))),
            new Section.Bars(text, text, List.of(new Section.Bar(text, 1))));
    var conditions =
        new Conditions(Path.of(text), generated, durability, new Machine(2, 1, text, text), facts);
    Path file = folder.resolve("page.html");
    new Report(text, facts, List.of(text), sections, conditions).writeHtml(file);
    return Jsoup.parse(file);
  }
}
