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
import org.kithdb.traverse.TopK;

/**
 * IC8: the newest direct replies to a person's messages.
 *
 * <p>Reads the end of the person's list of replies received.
 */
public final class Ic8 {
  /** The author. */
  public record Parameters(long personId) {}

  /** A reply and its author. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      long commentCreationDate,
      long commentId,
      String commentContent) {}

  /** The operation, as {@code ic8}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic8",
          "The newest direct replies to a person's messages",
          Parameters.class,
          Row.class,
          schema -> new Ic8(schema)::run);

  private static final int LIMIT = 20;

  private final Persons persons;
  private final Messages messages;
  private final Adjacency repliesReceived;

  private Ic8(Schema schema) {
    persons = new Persons(schema);
    messages = new Messages(schema);
    repliesReceived = schema.list("repliesReceived");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    TopK newest = messages.newest(tx, LIMIT);
    EdgeCursor replies = tx.cursor(repliesReceived);
    int person = persons.find(tx, parameters.personId());
    replies.seekEnd(person);
    Messages.offerNewest(replies, person, newest);
    var rows = new ArrayList<Row>(newest.size());
    for (int rank = 0; rank < newest.size(); rank++) {
      int reply = newest.row(rank);
      int author = messages.author(tx, reply);
      rows.add(
          new Row(
              persons.id(tx, author),
              persons.firstName(tx, author),
              persons.lastName(tx, author),
              newest.score(rank),
              messages.id(tx, reply),
              messages.text(tx, reply)));
    }
    return rows;
  }
}
