package org.kithdb.internal.snb.interactive;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.TopK;

/**
 * IC7: the people who most recently liked a person's messages.
 *
 * <p>Reads the likes received from the newest back, until enough people have appeared.
 */
public final class Ic7 {
  /** The author. */
  public record Parameters(long personId) {}

  /** A liker and their newest like; {@code isNew} unless they are a friend. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      long likeCreationDate,
      long messageId,
      String messageContent,
      int minutesLatency,
      boolean isNew) {}

  /** The operation, as {@code ic7}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic7",
          "The people who most recently liked a person's messages",
          Parameters.class,
          Row.class,
          schema -> new Ic7(schema)::run);

  private static final int LIMIT = 20;
  private static final long MINUTE = 60_000;

  private final Persons persons;
  private final Messages messages;
  private final Adjacency likesReceived;
  private final int messageField;

  private Ic7(Schema schema) {
    persons = new Persons(schema);
    messages = new Messages(schema);
    likesReceived = schema.list("likesReceived");
    messageField = likesReceived.field("message");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int person = persons.find(tx, parameters.personId());
    TopK newest = newestLikers(tx, person);
    var rows = new ArrayList<Row>(newest.size());
    for (int rank = 0; rank < newest.size(); rank++) {
      int liker = newest.row(rank);
      int message = newest.detail(rank);
      long date = newest.score(rank);
      rows.add(
          new Row(
              persons.id(tx, liker),
              persons.firstName(tx, liker),
              persons.lastName(tx, liker),
              date,
              messages.id(tx, message),
              messages.text(tx, message),
              (int) ((date - messages.date(tx, message)) / MINUTE),
              !persons.areFriends(tx, person, liker)));
    }
    return rows;
  }

  /** Ranks likers by their newest like, with its message as the detail. */
  private TopK newestLikers(ReadTx tx, int person) {
    TopK newest = TopK.borrow(tx, LIMIT);
    RowSet likers = RowSet.borrow(tx, persons.table);
    EdgeCursor likes = tx.cursor(likesReceived);
    likes.seekEnd(person);
    boolean more = likes.previous();
    while (more && newest.admits(likes.key())) {
      long date = likes.key();
      int liker = likes.neighbour();
      int message = likes.intField(messageField);
      // One person's likes of the same instant lie side by side.
      while ((more = likes.previous()) && likes.key() == date && likes.neighbour() == liker) {
        int other = likes.intField(messageField);
        message = messages.id(tx, other) < messages.id(tx, message) ? other : message;
      }
      if (likers.add(liker)) {
        newest.offer(date, persons.id(tx, liker), liker, message);
      }
    }
    return newest;
  }
}
