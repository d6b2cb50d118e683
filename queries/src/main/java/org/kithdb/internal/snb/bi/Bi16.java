package org.kithdb.internal.snb.bi;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Tags;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/**
 * BI 16: the persons who wrote on two tags on two days, when few of their friends did.
 *
 * <p>Counts the authors in one day's stretch of each tag's list. Only those in both, who would
 * rank, have their friends read.
 */
public final class Bi16 {
  /** Two tags with their days, and the most friends who may have written on either. */
  public record Parameters(
      String tagA, LocalDate dateA, String tagB, LocalDate dateB, int maxKnowsLimit) {}

  /** A person, and their messages on each tag on its day. */
  public record Row(long personId, int messageCountA, int messageCountB) {}

  /** The read, as {@code bi16}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi16",
          "The persons who wrote on two tags on two days, when few of their friends did",
          Parameters.class,
          Row.class,
          schema -> new Bi16(schema)::run);

  private static final int LIMIT = 20;

  private final Persons persons;
  private final Tags tags;
  private final Topics topics;

  private Bi16(Schema schema) {
    persons = new Persons(schema);
    tags = new Tags(schema);
    topics = new Topics(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    Tally a = authors(tx, parameters.tagA(), parameters.dateA());
    Tally b = authors(tx, parameters.tagB(), parameters.dateB());
    EdgeCursor friends = persons.friends(tx);
    TopK top = TopK.borrow(tx, LIMIT);
    for (int i = 0; i < a.size(); i++) {
      int person = a.row(i);
      int total = a.count(person) + b.count(person);
      if (b.count(person) > 0
          && top.admits(total)
          && knowsAtMost(parameters.maxKnowsLimit(), friends, person, a)
          && knowsAtMost(parameters.maxKnowsLimit(), friends, person, b)) {
        top.offer(total, persons.id(tx, person), person);
      }
    }
    return IntStream.range(0, top.size())
        .mapToObj(rank -> new Row(top.tie(rank), a.count(top.row(rank)), b.count(top.row(rank))))
        .toList();
  }

  private Tally authors(ReadTx tx, String tag, LocalDate day) {
    long start = Dates.midnight(day);
    return topics.countByAuthor(tx, tags.find(tx, tag), start, Dates.endOfPeriod(start, 1));
  }

  private static boolean knowsAtMost(int limit, EdgeCursor friends, int person, Tally authors) {
    int known = 0;
    for (friends.seek(person); known <= limit && friends.next(); ) {
      known += Integer.signum(authors.count(friends.neighbour()));
    }
    return known <= limit;
  }
}
