package org.kithdb.internal.bench.validation;

import java.util.List;
import java.util.Map;
import org.kithdb.internal.snb.interactive.Operation;

/**
 * What replaying a validation file found.
 *
 * @param counts how many lines each operation had, in the operations' order
 * @param mismatches the lines whose answer differed, or whose operation failed
 */
public record ValidationResult(Map<Operation, Integer> counts, List<Mismatch> mismatches) {
  /**
   * A line whose answer differed.
   *
   * @param line its number in the file, from 1
   * @param operation what it called
   * @param parameters with what
   * @param difference the first row and field that differed, or the failure
   */
  public record Mismatch(long line, Operation operation, Record parameters, String difference) {
    @Override
    public String toString() {
      return "line %d: %s %s%n  %s".formatted(line, operation, parameters, difference);
    }
  }

  /** Whether every answer matched. */
  public boolean passed() {
    return mismatches.isEmpty();
  }

  /** The number of lines replayed. */
  public int operations() {
    return counts.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** Every mismatch, then the counts by operation, then the verdict. */
  public String report() {
    var report = new StringBuilder();
    mismatches.forEach(mismatch -> report.append("%s%n%n".formatted(mismatch)));
    String row = "%-9s %9s %11s%n";
    report.append(row.formatted("operation", "count", "mismatches"));
    counts.forEach(
        (operation, count) -> report.append(row.formatted(operation, count, wrong(operation))));
    return report
        .append(
            "%n%s: %s operations, %s mismatches%n"
                .formatted(passed() ? "PASS" : "FAIL", operations(), mismatches.size()))
        .toString();
  }

  private long wrong(Operation operation) {
    return mismatches.stream().filter(mismatch -> mismatch.operation == operation).count();
  }
}
