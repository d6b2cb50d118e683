package org.kithdb.internal.bench.bi;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.kithdb.CheckReport;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.loader.Progress;

/** Takes a BI data set through its batches, and compares it with each expected state. */
public final class BiValidation {
  private final DataSet data;
  private final Language language;
  private final List<ExpectedState> states;
  private final Consumer<String> findings;

  /**
   * Reads the expected states.
   *
   * @param language that of the reads and the batches
   * @param queries the numbers of the reads to check, or none for all
   * @param findings is told each mismatch, and each state's totals
   */
  public BiValidation(
      DataSet data,
      Language language,
      Path expected,
      Set<Integer> queries,
      Consumer<String> findings) {
    this.data = data;
    this.language = language;
    this.states = ExpectedState.readAll(expected, queries, Batches.of(data).days());
    this.findings = findings;
  }

  /** Validates a scratch database, and returns the number of mismatches and faults. */
  public long run(Indexing indexing, Options options, Progress progress) {
    Batches batches = Batches.of(data);
    Queue<LocalDate> days = new ArrayDeque<>(batches.days());
    long mismatches = 0;
    try (var scratch = ScratchDatabase.load(data, indexing, options, progress)) {
      for (ExpectedState state : states) {
        while (!days.isEmpty() && !days.element().isAfter(state.lastDay())) {
          batches.read(days.remove()).applyTo(scratch.database(), language);
        }
        mismatches += compare(state.name(), state, scratch.database());
      }
      scratch.reopen(options);
      ExpectedState last = states.getLast();
      mismatches += compare(last.name() + ", reopened", last, scratch.database());
      return mismatches + faults(scratch.database().check());
    }
  }

  private long compare(String title, ExpectedState state, Database database) {
    long mismatches = 0;
    for (Answer expected : state.answers()) {
      Optional<String> difference = difference(expected, database);
      if (difference.isPresent()) {
        mismatches++;
        String variant = expected.request().variant().name();
        findings.accept(
            "%s: BI %s %s: %s".formatted(title, variant, expected.parameters(), difference.get()));
      }
    }
    Map<String, Long> counts = database.read(EntityCounts::of);
    for (Map.Entry<String, Long> expected : state.counts()) {
      Long actual = counts.get(expected.getKey());
      if (!expected.getValue().equals(actual)) {
        mismatches++;
        findings.accept(
            "%s: rows of %s: expected %s, actual %s"
                .formatted(title, expected.getKey(), expected.getValue(), actual));
      }
    }
    findings.accept(
        "%s: %s answers, %s counts, %s mismatches"
            .formatted(title, state.answers().size(), state.counts().size(), mismatches));
    return mismatches;
  }

  private Optional<String> difference(Answer expected, Database database) {
    Request request = expected.request();
    try {
      return expected.difference(Answer.of(request, request.prepare(database, language).get()));
    } catch (KithException e) {
      return Optional.of("failed: " + e.getMessage());
    }
  }

  private long faults(CheckReport report) {
    report.faults().forEach(findings);
    findings.accept("database check: %s faults".formatted(report.faultCount()));
    return report.faultCount();
  }
}
