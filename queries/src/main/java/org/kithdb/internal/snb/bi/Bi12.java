package org.kithdb.internal.snb.bi;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.Tally;

/**
 * BI 12: how many persons wrote each number of short, recent messages in some languages.
 *
 * <p>Marks the posts in those languages, and scans the timeline's end for short messages beneath
 * them.
 */
public final class Bi12 {
  /** Messages count if they are later than the day's start and shorter than the threshold. */
  public record Parameters(LocalDate startDate, int lengthThreshold, List<String> languages) {}

  /** A number of messages, and the persons who wrote exactly as many. */
  public record Row(int messageCount, int personCount) {}

  /** The read, as {@code bi12}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi12",
          "How many persons wrote each number of short messages in some languages",
          Parameters.class,
          Row.class,
          schema -> new Bi12(schema)::run);

  private static final Comparator<Row> ORDER =
      Comparator.comparingInt(Row::personCount).thenComparingInt(Row::messageCount).reversed();

  private final Messages messages;
  private final Persons persons;
  private final Timeline timeline;

  private Bi12(Schema schema) {
    messages = new Messages(schema);
    persons = new Persons(schema);
    timeline = new Timeline(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    RowSet posts = RowSet.borrow(tx, messages.table);
    for (int[] found : postsIn(tx, parameters.languages())) {
      for (int post : found) {
        posts.add(post);
      }
    }
    long start = Dates.justAfter(Timeline.startOf(parameters.startDate()));
    KeySlices recent = timeline.between(tx, start, Long.MAX_VALUE);
    int threshold = Math.max(0, parameters.lengthThreshold());
    Tally written =
        Tally.scan(
            tx,
            persons.table,
            recent.count(),
            (view, own) -> recent.worker(view, new Counter(posts, threshold, own)::count));
    return histogram(written, tx.count(persons.table));
  }

  private int[][] postsIn(ReadTx tx, List<String> languages) {
    int[][] posts = new int[languages.size()][];
    tx.scan(
        posts.length,
        view ->
            (ScanWorker)
                (from, to) -> {
                  for (int i = from; i < to; i++) {
                    posts[i] = view.findAll(messages.language, languages.get(i));
                  }
                });
    return posts;
  }

  /** One thread's count of messages by author. No branch on its filters could be predicted. */
  private final class Counter {
    private final RowSet posts;
    private final int threshold;
    private final Tally written;
    private int[] chosen = {};

    Counter(RowSet posts, int threshold, Tally written) {
      this.posts = posts;
      this.threshold = threshold;
      this.written = written;
    }

    void count(EdgeCursor run, int size) {
      if (chosen.length < size) {
        chosen = new int[size];
      }
      int found = keepInLanguage(run, chooseShort(run, size));
      for (int i = 0; i < found; i++) {
        written.add(run.intField(timeline.author, chosen[i]), 1);
      }
    }

    private int chooseShort(EdgeCursor run, int size) {
      int found = 0;
      for (int i = 0; i < size; i++) {
        int length = run.intField(timeline.length, i);
        chosen[found] = i;
        found += (-length & (length - threshold)) >>> 31;
      }
      return found;
    }

    private int keepInLanguage(EdgeCursor run, int size) {
      int found = 0;
      for (int i = 0; i < size; i++) {
        int entry = chosen[i];
        chosen[found] = entry;
        found += posts.count(run.intField(timeline.root, entry));
      }
      return found;
    }
  }

  private static List<Row> histogram(Tally written, int population) {
    int[] counts = new int[written.size()];
    Arrays.setAll(counts, i -> written.count(written.row(i)));
    int[] persons = new int[Arrays.stream(counts).max().orElse(0) + 1];
    persons[0] = population - counts.length;
    for (int count : counts) {
      persons[count]++;
    }
    return IntStream.range(0, persons.length)
        .filter(count -> persons[count] > 0)
        .mapToObj(count -> new Row(count, persons[count]))
        .sorted(ORDER)
        .toList();
  }
}
