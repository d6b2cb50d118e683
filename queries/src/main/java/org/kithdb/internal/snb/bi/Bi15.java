package org.kithdb.internal.snb.bi;

import java.time.LocalDate;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.internal.snb.graph.Forums;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.ClosestPairs;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.Tally;

/**
 * BI 15: the cheapest path between two people, where a friendship is cheaper the more the two
 * answered each other in the forums that were created in a period.
 */
public final class Bi15 {
  /** The two ends, and the period with both its midnights. */
  public record Parameters(
      long person1Id, long person2Id, LocalDate startDate, LocalDate endDate) {}

  /** The path's cost, or -1 if there is no path. */
  public record Row(double weight) {}

  /** The operation, as {@code bi15}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi15",
          "The cost of the path between two people that is best trusted in a period's forums",
          Parameters.class,
          Row.class,
          schema -> new Bi15(schema)::run);

  private static final int HALVES_FOR_POST = 2;
  private static final int HALVES_FOR_COMMENT = 1;

  private final Persons persons;
  private final Forums forums;
  private final Messages messages;

  private Bi15(Schema schema) {
    persons = new Persons(schema);
    forums = new Forums(schema);
    messages = new Messages(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int[] from = {persons.find(tx, parameters.person1Id())};
    int[] to = {persons.find(tx, parameters.person2Id())};
    Tally halves =
        Tally.scan(
            tx,
            persons.knows,
            tx.rowLimit(forums.table),
            (view, own) -> new Scorer(view, parameters, own));
    double weight =
        ClosestPairs.over(
                tx, persons.knows.out(), friend -> 2.0 / (halves.count(friend.edge()) + 2))
            .find(from, to);
    return List.of(new Row(Double.isFinite(weight) ? weight : -1));
  }

  /** Walks the threads of the period's forums, and counts half points for each friendship. */
  private final class Scorer implements ScanWorker {
    private final Tally halves;
    private final ReadTx tx;
    private final long start;
    private final long end;
    private final EdgeCursor posts;
    private final EdgeCursor replies;
    private final RowSet queue;

    Scorer(ReadTx tx, Parameters parameters, Tally halves) {
      this.tx = tx;
      start = Dates.midnight(parameters.startDate());
      end = Dates.midnight(parameters.endDate());
      this.halves = halves;
      posts = tx.cursor(messages.containedIn.in());
      replies = tx.cursor(messages.replyOf.in());
      queue = RowSet.borrow(tx, messages.table);
    }

    @Override
    public void visit(int from, int to) {
      for (int forum = from; forum < to; forum++) {
        long created = tx.getLong(forums.creationDate, forum);
        if (start <= created && created <= end) {
          scoreForum(forum);
        }
      }
    }

    private void scoreForum(int forum) {
      queue.clear();
      queue.addNeighbours(posts, forum);
      int postCount = queue.size();
      for (int i = 0; i < queue.size(); i++) {
        int parent = queue.row(i);
        for (replies.seek(parent); replies.next(); ) {
          int reply = replies.neighbour();
          queue.add(reply);
          int friendship =
              tx.findEdge(persons.knows, messages.author(tx, parent), messages.author(tx, reply));
          if (friendship != ReadTx.NONE) {
            halves.add(friendship, i < postCount ? HALVES_FOR_POST : HALVES_FOR_COMMENT);
          }
        }
      }
    }
  }
}
