package org.kithdb.snb.bi;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.snb.graph.Dates;
import org.kithdb.snb.graph.Messages;
import org.kithdb.snb.graph.Persons;
import org.kithdb.traverse.KeySlices;
import org.kithdb.traverse.Tally;

/**
 * BI 12: how many persons wrote each number of short, recent messages in some languages.
 *
 * <p>Scans the timeline's end for short messages, and reads the language of their roots.
 */
public final class Bi12 {
  /** Messages count if they are later than the day's start and shorter than the threshold. */
  public record Parameters(LocalDate startDate, int lengthThreshold, List<String> languages) {}

  /** A number of messages, and the persons who wrote exactly as many. */
  public record Row(int messageCount, int personCount) {}

  /** The read, as {@code bi12}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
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
    long start = Dates.justAfter(Timeline.startOf(parameters.startDate()));
    KeySlices recent = timeline.between(tx, start, Long.MAX_VALUE);
    Tally written =
        Tally.scan(
            tx,
            persons.table,
            recent.count(),
            (view, own) -> recent.worker(view, new Counter(view, parameters, own)::count));
    return histogram(written, tx.count(persons.table));
  }

  /** One thread's count of messages by author. Its filters use no branches. */
  private final class Counter {
    private final ReadTx view;
    private final int threshold;
    private final Set<String> languages;
    private final Tally written;
    private final RecentRoots inLanguage;
    private final IntUnaryOperator lookUp;
    private int[] shortOnes = {};
    private int[] newRoots = {};
    private @Nullable String[] newLanguages = {};

    Counter(ReadTx view, Parameters parameters, Tally written) {
      this.view = view;
      this.written = written;
      threshold = Math.max(0, parameters.lengthThreshold());
      languages = new HashSet<>(parameters.languages());
      inLanguage = RecentRoots.borrow(view);
      lookUp = root -> weight(view.getString(messages.language, root));
    }

    void count(EdgeCursor run, int size) {
      if (shortOnes.length < size) {
        shortOnes = new int[size];
        newRoots = new int[size];
        newLanguages = new String[size];
      }
      int found = 0;
      for (int i = 0; i < size; i++) {
        int length = run.intField(timeline.length, i);
        shortOnes[found] = i;
        found += (-length & (length - threshold)) >>> 31;
      }
      readNewRoots(run, found);
      for (int i = 0; i < found; i++) {
        int weight = inLanguage.get(run.intField(timeline.root, shortOnes[i]), lookUp);
        written.add(run.intField(timeline.author, shortOnes[i]), weight);
      }
    }

    /** Reads their languages in a loop of its own, so that the cache misses overlap. */
    private void readNewRoots(EdgeCursor run, int found) {
      int unknown = 0;
      for (int i = 0; i < found; i++) {
        newRoots[unknown] = run.intField(timeline.root, shortOnes[i]);
        unknown += inLanguage.lacks(newRoots[unknown]);
      }
      for (int i = 0; i < unknown; i++) {
        newLanguages[i] = view.getString(messages.language, newRoots[i]);
      }
      for (int i = 0; i < unknown; i++) {
        inLanguage.put(newRoots[i], weight(newLanguages[i]));
      }
    }

    private int weight(@Nullable String language) {
      return language != null && languages.contains(language) ? 1 : 0;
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
