package org.kithdb.internal.bench.bi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.workload.LineReader;

/**
 * What the graph should hold and answer at one point.
 *
 * @param name its folder's name
 * @param lastDay the last day whose batch it includes
 * @param answers from {@code results.csv}
 * @param counts rows by entity, from {@code counts.csv}
 */
record ExpectedState(
    String name, LocalDate lastDay, List<Answer> answers, List<Map.Entry<String, Long>> counts) {
  private static final String REMEDY = "Correct the file.";

  /** Reads the states in a folder, earliest first, keeping the answers to {@code queries}. */
  static List<ExpectedState> readAll(Path folder, Set<Integer> queries) {
    List<Path> states = List.of();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> entries = Files.list(folder)) {
        states = entries.filter(Files::isDirectory).toList();
      } catch (IOException e) {
        throw new KithException(folder + ": cannot list this folder. Check its permissions.", e);
      }
    }
    if (states.isEmpty()) {
      throw new KithException(
          folder
              + ": no answers here. Name with --expected a folder that holds \"initial\" or"
              + " \"after-<day>\".");
    }
    return states.stream()
        .map(state -> read(state, queries))
        .sorted(Comparator.comparing(ExpectedState::lastDay))
        .toList();
  }

  private static ExpectedState read(Path folder, Set<Integer> queries) {
    String name = String.valueOf(folder.getFileName());
    LocalDate lastDay = lastDay(folder, name);
    Path results = folder.resolve("results.csv");
    List<Answer> answers =
        lines(results, false, Answer::parse).stream()
            .filter(it -> queries.isEmpty() || queries.contains(it.request().variant().query()))
            .toList();
    if (answers.isEmpty()) {
      throw new KithException(results + ": no answers to those queries. Name others.");
    }
    return new ExpectedState(
        name, lastDay, answers, lines(folder.resolve("counts.csv"), true, ExpectedState::count));
  }

  private static LocalDate lastDay(Path folder, String name) {
    try {
      return name.equals("initial")
          ? LocalDate.MIN
          : LocalDate.parse(name.replaceFirst("^after-", ""));
    } catch (DateTimeParseException e) {
      throw new KithException(
          folder + ": not a state. Name it \"initial\", or like \"after-2012-11-29\".", e);
    }
  }

  private static Map.Entry<String, Long> count(String line) {
    if (!line.matches("\\w+\\|\\d{1,18}")) {
      throw new IllegalArgumentException("expected entity|count");
    }
    String[] cells = line.split("\\|", -1);
    return Map.entry(cells[0], Long.parseLong(cells[1]));
  }

  private static <T> List<T> lines(Path file, boolean hasHeader, Function<String, T> parser) {
    List<T> parsed = new ArrayList<>();
    try (var lines = new LineReader(file, REMEDY)) {
      if (hasHeader) {
        lines.next(header -> header);
      }
      for (T next = lines.next(parser); next != null; next = lines.next(parser)) {
        parsed.add(next);
      }
      if (parsed.isEmpty()) {
        throw lines.error("the file holds no rows", REMEDY);
      }
    }
    return parsed;
  }
}
