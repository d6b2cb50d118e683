package org.kithdb.internal.snb.bi;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Forums;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/**
 * BI 4: the members of the most popular forums who wrote the most in them.
 *
 * <p>Once the {@link PopularForums} are known, the threads share them and walk down their replies.
 */
public final class Bi4 {
  /** The day after whose start a forum must have been created. */
  public record Parameters(LocalDate date) {}

  /** A member of a popular forum, and their messages in all such forums. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      Instant personCreationDate,
      int messageCount) {}

  /** The read, as {@code bi4}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi4",
          "The members of the most popular forums who wrote the most in them",
          Parameters.class,
          Row.class,
          schema -> new Bi4(schema)::run);

  private static final int FORUMS = 100;
  private static final int LIMIT = 100;

  private final Forums forums;
  private final Messages messages;
  private final Persons persons;
  private final PopularForums popularForums;

  private Bi4(Schema schema) {
    forums = new Forums(schema);
    messages = new Messages(schema);
    persons = new Persons(schema);
    popularForums = new PopularForums(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    TopK popular = popularForums.createdAfter(tx, Timeline.startOf(parameters.date()), FORUMS);
    Tally written =
        Tally.scan(
            tx, persons.table, popular.size(), (view, own) -> countAuthors(view, popular, own));
    RowSet members = RowSet.borrow(tx, persons.table);
    EdgeCursor hasMember = tx.cursor(forums.hasMember.out());
    for (int rank = 0; rank < popular.size(); rank++) {
      members.addNeighbours(hasMember, popular.row(rank));
    }
    TopK top = TopK.borrow(tx, LIMIT);
    for (int i = 0; i < members.size(); i++) {
      int member = members.row(i);
      if (top.admits(written.count(member))) {
        top.offer(written.count(member), persons.id(tx, member), member);
      }
    }
    var rows = new ArrayList<Row>(top.size());
    for (int rank = 0; rank < top.size(); rank++) {
      int person = top.row(rank);
      rows.add(
          new Row(
              top.tie(rank),
              persons.firstName(tx, person),
              persons.lastName(tx, person),
              Instant.ofEpochMilli(tx.getLong(persons.creationDate, person)),
              (int) top.score(rank)));
    }
    return rows;
  }

  private ScanWorker countAuthors(ReadTx view, TopK popular, Tally written) {
    EdgeCursor posts = view.cursor(messages.containedIn.in());
    EdgeCursor replies = view.cursor(messages.replyOf.in());
    RowSet inForum = RowSet.borrow(view, messages.table);
    return (from, to) -> {
      inForum.clear();
      for (int rank = from; rank < to; rank++) {
        inForum.addNeighbours(posts, popular.row(rank));
      }
      for (int i = 0; i < inForum.size(); i++) {
        inForum.addNeighbours(replies, inForum.row(i));
        int author = messages.author(view, inForum.row(i));
        if (author != ReadTx.NONE) {
          written.add(author, 1);
        }
      }
    };
  }
}
