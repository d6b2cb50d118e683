package org.kithdb.internal.cypher.random;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.kithdb.internal.cypher.random.Query.Precision;
import org.kithdb.query.Changes;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;

/**
 * What one run of a statement gave.
 *
 * @param error the kind of error, or null if it succeeded
 */
record Answer(List<? extends List<?>> rows, Changes changes, String error, String message) {
  static Answer of(List<? extends List<?>> rows, Changes changes) {
    return new Answer(rows, changes, null, "");
  }

  static Answer failure(String kind, String message) {
    return new Answer(List.of(), Changes.NONE, kind, message);
  }

  /** How another run of the same plan differs, in anything at all. */
  Optional<String> exactDifference(Answer actual) {
    return endDifference(actual).or(() -> firstDifference(rows, actual.rows));
  }

  /** How a run of any plan differs, in what the query determines. */
  Optional<String> difference(Answer actual, Query query) {
    if (query.mayFail() && (error == null) != (actual.error == null)) {
      return Optional.empty();
    }
    if (rows.equals(actual.rows) || (!query.ordered() && bag().equals(actual.bag()))) {
      return endDifference(actual);
    }
    return endDifference(actual)
        .or(() -> firstDifference(determined(query), actual.determined(query)));
  }

  private Map<List<?>, Long> bag() {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }

  private Optional<String> endDifference(Answer actual) {
    return Objects.equals(error, actual.error) && changes.equals(actual.changes)
        ? Optional.empty()
        : Optional.of("expected " + summary() + "\n but got " + actual.summary());
  }

  private String summary() {
    return error == null ? rows.size() + " rows and " + changes : error + ": " + message;
  }

  private static Optional<String> firstDifference(List<?> expected, List<?> actual) {
    for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
      Object wanted = i < expected.size() ? expected.get(i) : "no row";
      Object found = i < actual.size() ? actual.get(i) : "no row";
      if (!wanted.equals(found)) {
        return Optional.of(
            "at row %d, expected %s (of %d rows)\n but got %s (of %d rows)"
                .formatted(i, wanted, expected.size(), found, actual.size()));
      }
    }
    return Optional.empty();
  }

  private List<String> determined(Query query) {
    List<String> lines = new ArrayList<>();
    for (List<?> row : rows) {
      var line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        line.append(i == 0 ? "" : " | ").append(show(row.get(i), query.precision(i)));
      }
      lines.add(line.toString());
    }
    if (!query.ordered()) {
      lines.sort(null);
    }
    return lines;
  }

  /** Leaves out the ids that a database gives, which differ from one to another. */
  private static String show(Object value, Precision precision) {
    if (precision == Precision.NONE) {
      return "_";
    }
    return switch (value) {
      case null -> "null";
      case String text -> "'" + text + "'";
      case Double real when precision == Precision.EXACT || !Double.isFinite(real) ->
          real.toString();
      // An irrational step keeps round numbers away from where the rounding turns.
      case Double real when precision == Precision.APPROXIMATE ->
          "about " + Math.round(real * 100 * Math.PI) / (100 * Math.PI);
      case Double real when real == Math.rint(real) -> new BigDecimal(real).toPlainString();
      case Instant instant -> instant.atZone(ZoneOffset.UTC).toString();
      case List<?> list when precision == Precision.UNORDERED ->
          list.stream().map(item -> show(item, Precision.EQUIVALENT)).sorted().toList().toString();
      case List<?> list -> list.stream().map(item -> show(item, precision)).toList().toString();
      case Map<?, ?> properties -> show(properties);
      case NodeValue node -> new TreeSet<>(node.labels()) + show(node.properties());
      case EdgeValue edge -> edge.type() + show(edge.properties());
      default -> value.toString();
    };
  }

  private static String show(Map<?, ?> properties) {
    Map<String, String> sorted = new TreeMap<>();
    properties.forEach((key, value) -> sorted.put(key.toString(), show(value, Precision.EXACT)));
    return sorted.toString();
  }
}
