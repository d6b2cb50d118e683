package org.kithdb.internal.bench.bi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.stream.Stream;
import org.kithdb.error.KithException;
import org.kithdb.internal.snb.data.DataSet;

/** The daily batches of a BI data set. */
public final class Batches {
  private static final String DAY_PREFIX = "batch_id=";

  private final DataSet data;

  private Batches(DataSet data) {
    this.data = data;
  }

  /** The batches of a data set. */
  public static Batches of(DataSet data) {
    if (!data.isBi()) {
      throw new KithException(
          data.graph() + ": not BI data. Give the folder that holds \"initial_snapshot\".");
    }
    return new Batches(data);
  }

  /** The days that have inserts or deletes, in order. */
  public List<LocalDate> days() {
    return Stream.of(data.changes("inserts"), data.changes("deletes"))
        .flatMap(Batches::folders)
        .flatMap(Batches::folders)
        .filter(folder -> name(folder).startsWith(DAY_PREFIX))
        .map(Batches::day)
        .distinct()
        .sorted()
        .toList();
  }

  /** One day's batch, whose files are parsed when it is applied. */
  public DailyBatch read(LocalDate day) {
    return new DailyBatch(data, DAY_PREFIX + day);
  }

  private static LocalDate day(Path folder) {
    try {
      return LocalDate.parse(name(folder).substring(DAY_PREFIX.length()));
    } catch (DateTimeParseException e) {
      throw new KithException(
          folder + ": not named after a day. Rename it like batch_id=2012-11-29.", e);
    }
  }

  private static Stream<Path> folders(Path parent) {
    if (!Files.isDirectory(parent)) {
      return Stream.empty();
    }
    try (Stream<Path> entries = Files.list(parent)) {
      return entries.filter(Files::isDirectory).toList().stream();
    } catch (IOException e) {
      throw new KithException(
          "%s: cannot list this folder (%s). Check its permissions.".formatted(parent, e), e);
    }
  }

  private static String name(Path folder) {
    return String.valueOf(folder.getFileName());
  }
}
