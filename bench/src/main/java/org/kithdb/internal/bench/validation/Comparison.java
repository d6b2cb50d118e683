package org.kithdb.internal.bench.validation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.kithdb.internal.snb.interactive.Ic14;
import org.kithdb.internal.snb.interactive.Operation;

/**
 * The official driver's rules for equal answers: the same rows in the same order, field by field.
 * The exceptions are that some lists are sets, that IC7's latency may be off by one, and that
 * IC14's paths of equal weight may come in any order.
 */
public final class Comparison {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Set<String> UNORDERED =
      Set.of(
          "friendEmails", "friendLanguages", "friendUniversities", "friendCompanies", "tagNames");

  private Comparison() {}

  /** Describes the first row and field at which two answers differ, if they do. */
  public static Optional<String> difference(
      Operation operation, List<? extends Record> expected, List<? extends Record> actual) {
    if (expected.equals(actual)) {
      return Optional.empty();
    }
    return operation == Operation.IC14
        ? difference(withTiesSorted(expected), withTiesSorted(actual))
        : difference(expected, actual);
  }

  private static Optional<String> difference(List<?> expected, List<?> actual) {
    String counts =
        expected.size() == actual.size()
            ? ""
            : "expected %d rows but got %d; ".formatted(expected.size(), actual.size());
    int common = Math.min(expected.size(), actual.size());
    for (int row = 0; row < common; row++) {
      JsonNode expectedRow = JSON.valueToTree(expected.get(row));
      JsonNode actualRow = JSON.valueToTree(actual.get(row));
      for (Map.Entry<String, JsonNode> field : expectedRow.properties()) {
        JsonNode found = actualRow.path(field.getKey());
        if (!matches(field.getKey(), field.getValue(), found)) {
          return Optional.of(
              "%srow %d, %s: expected %s but got %s"
                  .formatted(counts, row + 1, field.getKey(), field.getValue(), found));
        }
      }
    }
    if (counts.isEmpty()) {
      return Optional.empty();
    }
    boolean missing = expected.size() > common;
    return Optional.of(
        "%srow %d is %s: %s"
            .formatted(
                counts,
                common + 1,
                missing ? "missing" : "extra",
                JSON.valueToTree((missing ? expected : actual).get(common)).toString()));
  }

  private static boolean matches(String field, JsonNode expected, JsonNode actual) {
    if (UNORDERED.contains(field) && expected.isArray() && actual.isArray()) {
      return sorted(expected).equals(sorted(actual));
    }
    if (field.equals("minutesLatency")) {
      return Math.abs(expected.asLong() - actual.asLong()) <= 1;
    }
    return expected.equals(actual);
  }

  private static List<String> sorted(JsonNode array) {
    return array.valueStream().map(JsonNode::toString).sorted().toList();
  }

  /** Sorts each run of equally heavy paths, and leaves the sequence of weights as it is. */
  private static List<Ic14.Row> withTiesSorted(List<? extends Record> rows) {
    List<Ic14.Row> paths = new ArrayList<>(rows.stream().map(Ic14.Row.class::cast).toList());
    int start = 0;
    for (int end = 1; end <= paths.size(); end++) {
      if (end == paths.size() || paths.get(end).pathWeight() != paths.get(start).pathWeight()) {
        paths.subList(start, end).sort(Comparator.comparing(Ic14.Row::toString));
        start = end;
      }
    }
    return paths;
  }
}
