package org.kithdb.internal.snb.bi;

import static org.kithdb.schema.Adjacency.WHOLE_GRAPH;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

/**
 * BI 1: a summary of the messages before a moment, by year, kind and length.
 *
 * <p>Scans the timeline a year at a time, latest first, and reads nothing but its entries.
 */
public final class Bi1 {
  /** The moment before which messages count. */
  public record Parameters(Instant datetime) {}

  /** A group. Photos are in none, but are part of the whole that its share, 0 to 1, is of. */
  public record Row(
      int year,
      boolean isComment,
      int lengthCategory,
      long messageCount,
      double averageMessageLength,
      long sumMessageLength,
      double percentageOfMessages) {}

  /** The read, as {@code bi1}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi1",
          "Messages before a moment, by year, kind and length",
          Parameters.class,
          Row.class,
          schema -> new Bi1(schema)::run);

  private static final int CATEGORIES = 4;

  /** Posts and then comments, each by length. */
  private static final int GROUPS = 2 * CATEGORIES;

  private final Timeline timeline;

  private Bi1(Schema schema) {
    timeline = new Timeline(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    var years = new ArrayList<Summary>();
    EdgeCursor latest = tx.cursor(timeline.list);
    long end = parameters.datetime().toEpochMilli();
    for (latest.seekBelow(WHOLE_GRAPH, end);
        latest.previous();
        latest.seekBelow(WHOLE_GRAPH, end)) {
      int year = Instant.ofEpochMilli(latest.key()).atOffset(ZoneOffset.UTC).getYear();
      long start = Math.min(Timeline.startOf(LocalDate.ofYearDay(year, 1)), latest.key());
      years.add(summarise(tx, year, timeline.between(tx, start, end)));
      end = start;
    }
    long total = years.stream().mapToLong(year -> year.messages).sum();
    var rows = new ArrayList<Row>();
    years.forEach(year -> year.report(total, rows));
    return rows;
  }

  private Summary summarise(ReadTx tx, int year, KeySlices slices) {
    List<Summary> parts = tx.scan(slices.count(), view -> new Summary(view, year, slices));
    Summary sum = parts.getFirst();
    parts.stream().skip(1).forEach(sum::addAll);
    return sum;
  }

  /** 0 below 40, 1 below 80, 2 below 160, and otherwise 3. */
  private static int category(int length) {
    return ((39 - length) >>> 31) + ((79 - length) >>> 31) + ((159 - length) >>> 31);
  }

  /** The groups of one year, or one thread's part of them. */
  private final class Summary implements ScanWorker {
    private final int year;
    private final ScanWorker slices;
    private final long[] counts = new long[GROUPS];
    private final long[] lengths = new long[GROUPS];
    private long messages;

    Summary(ReadTx view, int year, KeySlices slices) {
      this.year = year;
      this.slices = slices.worker(view, this::count);
    }

    @Override
    public void visit(int from, int to) {
      slices.visit(from, to);
    }

    private void count(EdgeCursor run, int size) {
      messages += size;
      for (int i = 0; i < size; i++) {
        int length = run.intField(timeline.length, i);
        int isComment = Math.min(run.intField(timeline.root, i) ^ run.neighbour(i), 1);
        int group = isComment * CATEGORIES + category(length);
        counts[group] += Math.min(length, 1);
        lengths[group] += length;
      }
    }

    void addAll(Summary other) {
      messages += other.messages;
      for (int group = 0; group < GROUPS; group++) {
        counts[group] += other.counts[group];
        lengths[group] += other.lengths[group];
      }
    }

    void report(long total, List<Row> rows) {
      for (int group = 0; group < GROUPS; group++) {
        long count = counts[group];
        if (count > 0) {
          rows.add(
              new Row(
                  year,
                  group >= CATEGORIES,
                  group % CATEGORIES,
                  count,
                  (double) lengths[group] / count,
                  lengths[group],
                  (double) count / total));
        }
      }
    }
  }
}
