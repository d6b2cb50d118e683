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
import org.kithdb.internal.loader.InputFiles;

/**
 * What the graph should hold and answer at one point.
 *
 * @param lastDay the last day whose batch it includes
 * @param answers from {@code results.csv}
 * @param counts rows by entity, from {@code counts.csv} if there is one
 */
record ExpectedState(
    LocalDate lastDay, List<Answer> answers, List<Map.Entry<String, Long>> counts) {
  private static final String REMEDY = "Correct the file.";
  private static final String RESULTS = "results.csv";

  String name() {
    return lastDay.equals(LocalDate.MIN) ? "initial" : "after-" + lastDay;
  }

  /**
   * Reads the states in a folder, earliest first, keeping the answers to {@code queries}. A folder
   * that itself holds the answers is LDBC's validation output, which follows the first batch.
   */
  static List<ExpectedState> readAll(Path folder, Set<Integer> queries, List<LocalDate> days) {
    List<ExpectedState> states =
        InputFiles.find(folder.resolve(RESULTS)).isPresent()
            ? List.of(read(folder, lastDayOfSoleState(folder, days), queries))
            : subfolders(folder).stream()
                .map(state -> read(state, lastDay(state), queries))
                .sorted(Comparator.comparing(ExpectedState::lastDay))
                .toList();
    for (int query : queries) {
      if (states.stream().noneMatch(state -> state.hasAnswerTo(query))) {
        throw new KithException(
            "%s: no answers to BI %s. Leave it out of --queries.".formatted(folder, query));
      }
    }
    return states;
  }

  private boolean hasAnswerTo(int query) {
    return answers.stream().anyMatch(it -> it.request().variant().query() == query);
  }

  private static List<Path> subfolders(Path folder) {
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
              + ": no answers here. Name with --expected a folder that holds \"results.csv\","
              + " \"initial\" or \"after-<day>\".");
    }
    return states;
  }

  private static ExpectedState read(Path folder, LocalDate lastDay, Set<Integer> queries) {
    Path results = InputFiles.find(folder.resolve(RESULTS)).orElse(folder.resolve(RESULTS));
    List<Answer> answers =
        lines(results, false, Answer::parse).stream()
            .filter(it -> queries.isEmpty() || queries.contains(it.request().variant().query()))
            .toList();
    if (answers.isEmpty()) {
      throw new KithException(results + ": no answers to those queries. Name others.");
    }
    List<Map.Entry<String, Long>> counts =
        InputFiles.find(folder.resolve("counts.csv"))
            .map(file -> lines(file, true, ExpectedState::count))
            .orElse(List.of());
    return new ExpectedState(lastDay, answers, counts);
  }

  private static LocalDate lastDayOfSoleState(Path folder, List<LocalDate> days) {
    if (nameOf(folder).matches("initial|after-.*")) {
      return lastDay(folder);
    }
    if (days.isEmpty()) {
      throw new KithException(
          folder
              + ": these answers follow the first batch, and the data has none. Put \"inserts\""
              + " and \"deletes\" beside \"initial_snapshot\".");
    }
    return days.getFirst();
  }

  private static String nameOf(Path folder) {
    return String.valueOf(folder.toAbsolutePath().normalize().getFileName());
  }

  private static LocalDate lastDay(Path folder) {
    String name = nameOf(folder);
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
