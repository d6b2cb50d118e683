package org.kithdb.internal.bench.bi;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.StorageException;

/** Writes {@code results.csv} and {@code timings.csv} as LDBC's reference implementations do. */
final class ResultFiles {
  private final Path results;
  private final Path timings;
  private final String scaleFactor;

  /** Starts both files anew. */
  ResultFiles(Path folder, @Nullable Double scaleFactor) {
    results = folder.resolve("results.csv");
    timings = folder.resolve("timings.csv");
    this.scaleFactor =
        scaleFactor == null
            ? ""
            : BigDecimal.valueOf(scaleFactor).stripTrailingZeros().toPlainString();
    try {
      Files.createDirectories(folder);
      Files.writeString(results, "");
      Files.writeString(timings, "tool|sf|day|batch_type|q|parameters|time\n");
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Adds a block of the {@code power} or the {@code throughput} test. */
  void add(String test, Block block) {
    String prefix = "Kith|%s|%s|%s|".formatted(scaleFactor, block.day(), test);
    List<String> answers = new ArrayList<>();
    List<String> times = new ArrayList<>();
    times.add(prefix + timing("writes", "", block.writeSeconds()));
    for (Block.TimedRead read : block.reads()) {
      Answer answer = Answer.of(read.request(), read.rows());
      answers.add(answer.line());
      times.add(
          prefix + timing(read.request().variant().name(), answer.parameters(), read.seconds()));
    }
    times.add(prefix + timing("reads", "", block.readSeconds()));
    try {
      Files.write(results, answers, APPEND);
      Files.write(timings, times, APPEND);
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private static String timing(String what, String parameters, double seconds) {
    return String.format(Locale.ROOT, "%s|%s|%.9f", what, parameters, seconds);
  }

  private StorageException unwritable(IOException e) {
    return new StorageException(
        results.getParent() + ": cannot write the results. Give a folder that you can write to.",
        e);
  }
}
