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
    List<Counter> parts = tx.scan(popular.size(), view -> new Counter(view, popular));
    Tally written = parts.getFirst().written;
    RowSet members = parts.getFirst().members;
    for (Counter other : parts.subList(1, parts.size())) {
      written.addAll(other.written);
      for (int i = 0; i < other.members.size(); i++) {
        members.add(other.members.row(i));
      }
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

  /** The members of one thread's forums, and how many messages each person wrote in those. */
  private final class Counter implements ScanWorker {
    private final ReadTx view;
    private final TopK popular;
    private final Tally written;
    private final RowSet members;
    private final RowSet inForum;
    private final EdgeCursor hasMember;
    private final EdgeCursor posts;
    private final EdgeCursor replies;

    Counter(ReadTx view, TopK popular) {
      this.view = view;
      this.popular = popular;
      written = Tally.borrow(view, persons.table);
      members = RowSet.borrow(view, persons.table);
      inForum = RowSet.borrow(view, messages.table);
      hasMember = view.cursor(forums.hasMember.out());
      posts = view.cursor(messages.containedIn.in());
      replies = view.cursor(messages.replyOf.in());
    }

    @Override
    public void visit(int from, int to) {
      inForum.clear();
      for (int rank = from; rank < to; rank++) {
        members.addNeighbours(hasMember, popular.row(rank));
        inForum.addNeighbours(posts, popular.row(rank));
      }
      for (int i = 0; i < inForum.size(); i++) {
        inForum.addNeighbours(replies, inForum.row(i));
        int author = messages.author(view, inForum.row(i));
        if (author != ReadTx.NONE) {
          written.add(author, 1);
        }
      }
    }
  }
}
