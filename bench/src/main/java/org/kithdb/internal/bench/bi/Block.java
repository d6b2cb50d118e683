package org.kithdb.internal.bench.bi;

import static org.kithdb.internal.bench.Stopwatch.secondsSince;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.kithdb.Database;
import org.kithdb.internal.snb.interactive.Language;

/**
 * What one of LDBC's batches took: a day's writes, and a round of reads.
 *
 * @param day whose writes
 * @param writeSeconds from finding the day's files until the commit was durable
 * @param reads in the order of their calls
 * @param seconds until both the writes and the reads were done
 */
record Block(LocalDate day, double writeSeconds, List<TimedRead> reads, double seconds) {
  record TimedRead(Request request, List<? extends Record> rows, double seconds) {}

  /** Writes, and then reads. */
  static Block disjoint(
      Database database,
      Language language,
      Batches batches,
      LocalDate day,
      List<Request> requests) {
    long start = System.nanoTime();
    double writeSeconds = write(database, language, batches, day);
    return new Block(day, writeSeconds, read(database, language, requests), secondsSince(start));
  }

  /** Reads while another thread writes. */
  static Block concurrent(
      Database database,
      Language language,
      Batches batches,
      LocalDate day,
      List<Request> requests) {
    long start = System.nanoTime();
    try (ExecutorService writer = Executors.newSingleThreadExecutor()) {
      var writeSeconds =
          CompletableFuture.supplyAsync(() -> write(database, language, batches, day), writer);
      List<TimedRead> reads = read(database, language, requests);
      return new Block(day, writeSeconds.join(), reads, secondsSince(start));
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  double readSeconds() {
    return reads.stream().mapToDouble(TimedRead::seconds).sum();
  }

  private static double write(
      Database database, Language language, Batches batches, LocalDate day) {
    long start = System.nanoTime();
    batches.read(day).applyTo(database, language);
    return secondsSince(start);
  }

  private static List<TimedRead> read(
      Database database, Language language, List<Request> requests) {
    List<TimedRead> reads = new ArrayList<>();
    for (Request request : requests) {
      Supplier<List<? extends Record>> call = request.prepare(database, language);
      long start = System.nanoTime();
      reads.add(new TimedRead(request, call.get(), secondsSince(start)));
    }
    return reads;
  }
}
