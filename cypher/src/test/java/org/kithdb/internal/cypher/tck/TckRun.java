package org.kithdb.internal.cypher.tck;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.kithdb.cypher.QueryOptions;
import org.kithdb.internal.cypher.tck.Trial.Failure;

/** The outcome of the TCK's scenarios, or of some of them, with the failures by name. */
record TckRun(int total, Map<String, Failure> failures) {
  private static final int LINE_WIDTH = 300;

  /** Runs the scenarios in whose names the filter is found. */
  static TckRun of(Pattern filter, QueryOptions options) {
    List<Scenario> scenarios =
        Scenario.tckFeatures().stream()
            .flatMap(feature -> Scenario.ofTck(feature).stream())
            .filter(scenario -> filter.matcher(scenario.name()).find())
            .toList();
    Map<String, Failure> failures = new LinkedHashMap<>();
    for (Scenario scenario : scenarios) {
      Trial.run(scenario, options)
          .ifPresent(
              failure -> {
                if (failures.put(scenario.name(), failure) != null) {
                  throw new IllegalStateException("Two scenarios are named " + scenario.name());
                }
              });
    }
    return new TckRun(scenarios.size(), failures);
  }

  double percent() {
    return 100.0 * (total - failures.size()) / total;
  }

  String summary() {
    return String.format(
        Locale.ROOT,
        "TCK: %d of %d scenarios pass (%.1f%%)",
        total - failures.size(),
        total,
        Math.floor(10 * percent()) / 10);
  }

  /** Shows the first failure of each outline, or of each if {@code everyExample}. */
  String report(List<String> names, boolean everyExample) {
    Map<String, List<String>> groups =
        names.stream()
            .collect(
                Collectors.groupingBy(
                    name -> everyExample ? name : name.substring(0, name.indexOf(']') + 1),
                    LinkedHashMap::new,
                    Collectors.toList()));
    var report = new StringBuilder();
    for (List<String> group : groups.values()) {
      Failure failure = failures.get(group.getFirst());
      report
          .append(group.getFirst())
          .append(group.size() > 1 ? " (and %s more)\n".formatted(group.size() - 1) : "\n");
      (failure.query().replaceAll("\\s+", " ") + "\n" + failure.cause())
          .lines()
          .limit(4)
          .forEach(
              line ->
                  report
                      .append("    ")
                      .append(line, 0, Math.min(line.length(), LINE_WIDTH))
                      .append('\n'));
    }
    return report.toString();
  }

  /**
   * Runs the scenarios that match a regular expression. {@code -Dtck.optimizer=false} turns the
   * optimizer off, {@code -Dtck.examples=true} shows every example that fails, and {@code
   * -Dtck.failures=FILE} writes their names there.
   */
  public static void main(String[] args) throws IOException {
    boolean optimizer = Boolean.parseBoolean(System.getProperty("tck.optimizer", "true"));
    TckRun run =
        of(
            Pattern.compile(String.join("|", args)),
            QueryOptions.defaults().withOptimizer(optimizer));
    System.out.println(run.summary());
    System.out.print(
        run.report(List.copyOf(run.failures.keySet()), Boolean.getBoolean("tck.examples")));
    String file = System.getProperty("tck.failures");
    if (file != null) {
      Files.write(Path.of(file), run.failures.keySet());
    }
  }
}
