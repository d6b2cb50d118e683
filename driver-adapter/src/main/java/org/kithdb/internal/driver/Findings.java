package org.kithdb.internal.driver;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.kithdb.Durability;
import org.kithdb.internal.bench.cli.driver.OfficialDriver.Outcome;
import org.kithdb.internal.bench.cli.driver.OfficialDriver.Setup;
import org.kithdb.internal.bench.report.Fact;
import org.kithdb.internal.bench.report.Report;
import org.kithdb.internal.bench.report.Section;
import org.kithdb.internal.cli.output.Quantities;
import org.kithdb.internal.cli.output.TextTable;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.ldbcouncil.snb.driver.control.DriverConfiguration;

/** Puts one run, and whatever it is compared with, into words for the terminal and for a page. */
final class Findings {
  private record Named(String name, Measurement run) {}

  private final DataSet data;
  private final Language language;
  private final int streams;
  private final Measurement subject;
  private final boolean onKith;
  private final List<Named> runs = new ArrayList<>();
  private final List<Fact> headlines = new ArrayList<>();

  /** The headlines as sentences, for the terminal. */
  private final List<String> sentences = new ArrayList<>();

  private final List<String> remarks = new ArrayList<>();

  /** The subject ran on Kith, or else on the database that does nothing. */
  Findings(Setup setup, int streams, Measurement subject, boolean onKith) {
    data = setup.data();
    language = setup.target().language();
    this.streams = streams;
    this.subject = subject;
    this.onKith = onKith;
    headlines.add(Fact.of("operations a second", "%,.0f", subject.opsPerSecond()));
    if (subject.shortened()) {
      remarks.add("The run was shortened, to stop at the end of the update streams.");
    }
    add(onKith, subject);
    subject.audit().ifPresentOrElse(this::addAudit, this::addNoAudit);
  }

  void addCeiling(Measurement ceiling) {
    add(false, ceiling);
    String ratio = Quantities.percent(subject.opsPerSecond() / ceiling.opsPerSecond());
    headlines.add(Fact.of("with no database", "%,.0f", ceiling.opsPerSecond()));
    headlines.add(new Fact("of the driver's ceiling", ratio));
    sentences.add("Kith reached %s of the driver's ceiling.".formatted(ratio));
  }

  void addHeadline(Fact headline) {
    headlines.add(headline);
  }

  void addRemark(String remark) {
    remarks.add(remark);
  }

  Outcome outcome(Path results) {
    String summary =
        "%s%n%s%n%s%n%s%n%sThis is not an LDBC benchmark result."
            .formatted(
                latencyTable(),
                runTable(),
                String.join("\n", sentences),
                String.join("\n", remarks),
                data.isGenerated() ? "The data is from Kith's generator, not LDBC's. " : "");
    return new Outcome(subject.passed(), summary, results, Optional.of(this::report));
  }

  private void add(boolean kith, Measurement run) {
    runs.add(new Named(kith ? "Kith" : "No database", run));
    sentences.add(
        "%s operations a second, with %s."
            .formatted(
                Quantities.count(Math.round(run.opsPerSecond())),
                kith ? "durable commits" : "no database"));
  }

  private void addAudit(Measurement.Audit audit) {
    String onTime = Quantities.percent(audit.onTimeShare());
    headlines.add(new Fact("on time", onTime));
    sentences.add(
        String.format(
            Locale.ROOT,
            "%s started on time, at a time compression ratio of %.3g.",
            onTime,
            subject.used().timeCompressionRatio()));
    remarks.add(
        audit.passed()
            ? "PASSED SCHEDULE AUDIT."
            : "FAILED SCHEDULE AUDIT. Slow the schedule with -p %s N."
                .formatted(Benchmark.UPDATE_RATE));
  }

  private void addNoAudit() {
    remarks.add("The run was unpaced, so there is no schedule audit.");
  }

  private TextTable latencyTable() {
    var table = new TextTable().left("Operation");
    List.of("Count", "Mean µs", "p99 µs", "Max µs").forEach(table::right);
    subject
        .latency()
        .forEach(
            (operation, time) ->
                table.add(
                    operation.name(),
                    Quantities.count(time.count()),
                    Quantities.decimal(time.meanUs()),
                    Quantities.count(Math.round(time.p99Us())),
                    Quantities.count(Math.round(time.maxUs()))));
    return table;
  }

  private TextTable runTable() {
    var table = new TextTable().left("Run");
    List.of("Operations", "Time", "Complex reads", "Short reads", "Updates").forEach(table::right);
    for (Named named : runs) {
      Measurement run = named.run();
      table.add(
          named.name(),
          Quantities.count(run.operations()),
          Quantities.seconds(run.duration()),
          Quantities.percent(run.complexShare()),
          Quantities.percent(run.shortShare()),
          Quantities.percent(run.updateShare()));
    }
    return table;
  }

  private Report report() {
    List<Fact> figures = new ArrayList<>(headlines);
    figures.add(new Fact("operations", Quantities.count(subject.operations())));
    figures.add(new Fact("measured", Quantities.seconds(subject.duration())));
    List<Section.Run> lines =
        runs.stream()
            .map(named -> new Section.Run(named.name(), ThroughputLog.read(named.run())))
            .toList();
    return new Report(
        onKith ? "SNB Interactive under LDBC's driver" : "LDBC's driver with no database",
        figures,
        remarks,
        List.of(
            new Section.Throughput("Throughput", lines),
            Section.Latencies.of("Latency", subject.latency())),
        Report.Conditions.of(data, onKith ? Durability.SYNCED : null, settings()));
  }

  private List<Fact> settings() {
    DriverConfiguration used = subject.used();
    List<Fact> facts = new ArrayList<>();
    if (onKith) {
      facts.add(new Fact("Operations", "In " + language.title()));
    }
    facts.add(Fact.of("Read threads", "%d", used.threadCount()));
    facts.add(Fact.of("Update streams", "At most %,d for forums, 1 for persons", streams));
    facts.add(
        used.ignoreScheduledStartTimes()
            ? new Fact("Pace", "Flat out")
            : Fact.of("Pace", "Time compression ratio %.3g", used.timeCompressionRatio()));
    facts.add(Fact.of("Warm-up", "%,d operations", used.warmupCount()));
    facts.add(
        new Fact("Times", "Rounded down to " + used.timeUnit().name().toLowerCase(Locale.ROOT)));
    for (Named named : runs) {
      Measurement run = named.run();
      facts.add(
          Fact.of(
              named.name(),
              "%.1f%% complex, %.1f%% short, %.1f%% updates",
              100 * run.complexShare(),
              100 * run.shortShare(),
              100 * run.updateShare()));
    }
    return facts;
  }
}
