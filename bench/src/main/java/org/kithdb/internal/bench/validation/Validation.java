package org.kithdb.internal.bench.validation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.validation.ValidationResult.Mismatch;
import org.kithdb.internal.bench.workload.Freshness;
import org.kithdb.internal.bench.workload.LineReader;
import org.kithdb.internal.snb.interactive.Operation;

/** Replays a {@code validation_params.csv}, plain or compressed, and compares the answers. */
public final class Validation {
  private static final String REMEDY = "Use a validation file that the LDBC driver 1.2 wrote.";

  private Validation() {}

  /**
   * Replays every line in order, updates included, so {@code target} must be freshly loaded.
   *
   * @throws KithException if the file is empty, or has a line that cannot be parsed
   */
  public static ValidationResult run(Path file, Target target) {
    Map<Operation, Integer> counts = new EnumMap<>(Operation.class);
    List<Mismatch> mismatches = new ArrayList<>();
    try (var lines = new LineReader(file, REMEDY)) {
      for (Case next = lines.next(Case::parse); next != null; next = lines.next(Case::parse)) {
        counts.merge(next.operation(), 1, Integer::sum);
        Optional<String> difference = replay(next, target);
        if (difference.isPresent()) {
          mismatches.add(
              new Mismatch(lines.line(), next.operation(), next.parameters(), difference.get()));
        }
      }
      if (counts.isEmpty()) {
        throw lines.error("the file holds no operations", REMEDY);
      }
    }
    return new ValidationResult(Collections.unmodifiableMap(counts), List.copyOf(mismatches));
  }

  /** Refuses a database that has had the updates of {@code file} already. */
  public static void requireFresh(Path file, Target target) {
    var freshness = new Freshness(target);
    try (var lines = new LineReader(file, REMEDY)) {
      Case next = lines.next(Case::parse);
      while (next != null && freshness.check(next.parameters())) {
        next = lines.next(Case::parse);
      }
    }
  }

  private static Optional<String> replay(Case line, Target target) {
    try {
      return Comparison.difference(
          line.operation(), line.expected(), target.call(line.operation(), line.parameters()));
    } catch (KithException e) {
      return Optional.of("failed: " + e.getMessage());
    }
  }
}
