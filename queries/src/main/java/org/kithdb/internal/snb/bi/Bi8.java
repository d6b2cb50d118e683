package org.kithdb.internal.snb.bi;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Tags;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/**
 * BI 8: the persons who, with their friends, care most about a tag.
 *
 * <p>Scores everyone from the period's stretch of the tag's list. The threads then share those who
 * have a score, and add up their friends'.
 */
public final class Bi8 {
  /** The tag, and the days whose first instants bound the period. Both are excluded. */
  public record Parameters(String tag, LocalDate startDate, LocalDate endDate) {}

  /** A person, their score, and the sum of their friends' scores. */
  public record Row(long personId, int score, int friendsScore) {}

  /** The read, as {@code bi8}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi8",
          "The persons who, with their friends, care most about a tag",
          Parameters.class,
          Row.class,
          schema -> new Bi8(schema)::run);

  private static final int LIMIT = 100;
  private static final int INTEREST_POINTS = 100;

  private final Persons persons;
  private final Tags tags;
  private final Topics topics;

  private Bi8(Schema schema) {
    persons = new Persons(schema);
    tags = new Tags(schema);
    topics = new Topics(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int tag = tags.find(tx, parameters.tag());
    long start = Dates.justAfter(Dates.midnight(parameters.startDate()));
    Tally scores = topics.countByAuthor(tx, tag, start, Dates.midnight(parameters.endDate()));
    EdgeCursor fans = tx.cursor(persons.hasInterest.in());
    for (fans.seek(tag); fans.next(); ) {
      scores.add(fans.neighbour(), INTEREST_POINTS);
    }
    TopK top = TopK.scan(tx, LIMIT, scores.size(), (view, own) -> ranker(view, scores, own));
    return IntStream.range(0, top.size())
        .mapToObj(rank -> new Row(top.tie(rank), scores.count(top.row(rank)), top.detail(rank)))
        .toList();
  }

  private ScanWorker ranker(ReadTx view, Tally scores, TopK top) {
    EdgeCursor friends = persons.friends(view);
    return (from, to) -> {
      for (int i = from; i < to; i++) {
        int person = scores.row(i);
        int friendsScore = sumOver(friends, person, scores);
        long total = (long) scores.count(person) + friendsScore;
        if (top.admits(total)) {
          top.offer(total, persons.id(view, person), person, friendsScore);
        }
      }
    };
  }

  private static int sumOver(EdgeCursor friends, int person, Tally scores) {
    int sum = 0;
    friends.seek(person);
    for (int n; (n = friends.nextRun()) > 0; ) {
      for (int i = 0; i < n; i++) {
        sum += scores.count(friends.neighbour(i));
      }
    }
    return sum;
  }
}
