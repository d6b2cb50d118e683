package org.kithdb.internal.snb.interactive;

import static org.kithdb.ReadTx.NONE;

import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Forums;
import org.kithdb.internal.snb.graph.IndexedMessages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

/** IS6: the forum that holds a message's thread, and its moderator. */
public final class Is6 {
  /** The post or comment. */
  public record Parameters(long messageId) {}

  /** The forum and its moderator. */
  public record Row(
      long forumId,
      String forumTitle,
      long moderatorId,
      String moderatorFirstName,
      String moderatorLastName) {}

  /** The operation, as {@code is6}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "is6",
          "The forum that holds a message's thread, and its moderator",
          Parameters.class,
          Row.class,
          schema -> new Is6(schema)::run);

  private final Persons persons;
  private final IndexedMessages messages;
  private final Forums forums;

  private Is6(Schema schema) {
    persons = new Persons(schema);
    messages = new IndexedMessages(schema);
    forums = new Forums(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int message = messages.find(tx, parameters.messageId());
    if (message == NONE) {
      return List.of();
    }
    int forum = tx.target(messages.containedIn, messages.root(tx, message));
    int moderator = tx.target(forums.hasModerator, forum);
    if (moderator == NONE) {
      return List.of();
    }
    return List.of(
        new Row(
            forums.id(tx, forum),
            forums.title(tx, forum),
            persons.id(tx, moderator),
            persons.firstName(tx, moderator),
            persons.lastName(tx, moderator)));
  }
}
