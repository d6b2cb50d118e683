package org.kithdb.internal.snb.interactive;

import static org.kithdb.ReadTx.NONE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

/** IS7: the direct replies to a message, newest first. */
public final class Is7 {
  /** The post or comment. */
  public record Parameters(long messageId) {}

  /** A reply and its author. */
  public record Row(
      long commentId,
      String commentContent,
      long commentCreationDate,
      long replyAuthorId,
      String replyAuthorFirstName,
      String replyAuthorLastName,
      boolean isReplyAuthorKnowsOriginalMessageAuthor) {}

  /** The operation, as {@code is7}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "is7",
          "The direct replies to a message, newest first",
          Parameters.class,
          Row.class,
          schema -> new Is7(schema)::run);

  private static final Comparator<Row> NEWEST_FIRST =
      Comparator.comparingLong(Row::commentCreationDate)
          .reversed()
          .thenComparingLong(Row::replyAuthorId)
          .thenComparingLong(Row::commentId);

  private final Persons persons;
  private final Messages messages;

  private Is7(Schema schema) {
    persons = new Persons(schema);
    messages = new Messages(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int message = messages.find(tx, parameters.messageId());
    int addressee = messages.author(tx, message);
    var rows = new ArrayList<Row>();
    EdgeCursor replies = tx.cursor(messages.replyOf.in());
    for (replies.seek(message); replies.next(); ) {
      int reply = replies.neighbour();
      int author = messages.author(tx, reply);
      if (author != NONE) {
        rows.add(
            new Row(
                messages.id(tx, reply),
                messages.text(tx, reply),
                messages.date(tx, reply),
                persons.id(tx, author),
                persons.firstName(tx, author),
                persons.lastName(tx, author),
                persons.areFriends(tx, author, addressee)));
      }
    }
    rows.sort(NEWEST_FIRST);
    return rows;
  }
}
