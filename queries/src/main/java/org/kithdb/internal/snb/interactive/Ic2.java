package org.kithdb.internal.snb.interactive;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.internal.snb.graph.IndexedMessages;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.TopK;

/**
 * IC2: the newest messages of a person's friends, up to a date.
 *
 * <p>Reads each friend's messages back from the date, while they can be among the newest.
 */
public final class Ic2 {
  /** The start person and the last instant that counts. */
  public record Parameters(long personId, long maxDate) {}

  /** A message and its author. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      long messageId,
      String messageContent,
      long messageCreationDate) {}

  /** The operation, as {@code ic2}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic2",
          "The newest messages of a person's friends, up to a date",
          Parameters.class,
          Row.class,
          schema -> new Ic2(schema)::run);

  private static final int LIMIT = 20;

  private final Persons persons;
  private final IndexedMessages messages;

  private Ic2(Schema schema) {
    persons = new Persons(schema);
    messages = new IndexedMessages(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    TopK newest = messages.newest(tx, LIMIT);
    EdgeCursor friends = persons.friends(tx);
    EdgeCursor written = tx.cursor(messages.byAuthor);
    for (friends.seek(persons.find(tx, parameters.personId())); friends.next(); ) {
      written.seekBelow(friends.neighbour(), Dates.justAfter(parameters.maxDate()));
      Messages.offerNewest(written, friends.neighbour(), newest);
    }
    var rows = new ArrayList<Row>(newest.size());
    for (int rank = 0; rank < newest.size(); rank++) {
      int message = newest.row(rank);
      int author = newest.detail(rank);
      rows.add(
          new Row(
              persons.id(tx, author),
              persons.firstName(tx, author),
              persons.lastName(tx, author),
              messages.id(tx, message),
              messages.text(tx, message),
              newest.score(rank)));
    }
    return rows;
  }
}
