package org.kithdb.internal.snb.interactive;

import static org.kithdb.ReadTx.NONE;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.IndexedMessages;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.TopK;

/** IS2: a person's newest messages, each with the post that began its thread. */
public final class Is2 {
  /** The author. */
  public record Parameters(long personId) {}

  /** A message, its thread's post and that post's author. */
  public record Row(
      long messageId,
      String messageContent,
      long messageCreationDate,
      long originalPostId,
      long originalPostAuthorId,
      String originalPostAuthorFirstName,
      String originalPostAuthorLastName) {}

  /** The operation, as {@code is2}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "is2",
          "A person's newest messages, each with the post that began its thread",
          Parameters.class,
          Row.class,
          schema -> new Is2(schema)::run);

  private static final int LIMIT = 10;

  private final Persons persons;
  private final IndexedMessages messages;

  private Is2(Schema schema) {
    persons = new Persons(schema);
    messages = new IndexedMessages(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    TopK newest = messages.newest(tx, LIMIT);
    EdgeCursor written = tx.cursor(messages.byAuthor);
    int person = persons.find(tx, parameters.personId());
    written.seekEnd(person);
    Messages.offerNewest(written, person, newest);
    var rows = new ArrayList<Row>(newest.size());
    for (int rank = 0; rank < newest.size(); rank++) {
      int message = newest.row(rank);
      int post = messages.root(tx, message);
      int author = messages.author(tx, post);
      // A thread may have lost its post, or the post its author.
      if (author != NONE && tx.hasLabel(messages.post, post)) {
        rows.add(
            new Row(
                messages.id(tx, message),
                messages.text(tx, message),
                newest.score(rank),
                messages.id(tx, post),
                persons.id(tx, author),
                persons.firstName(tx, author),
                persons.lastName(tx, author)));
      }
    }
    return rows;
  }
}
