package org.kithdb.internal.snb.interactive;

import static org.kithdb.ReadTx.NONE;

import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

/** IS5: a message's author. */
public final class Is5 {
  /** The post or comment. */
  public record Parameters(long messageId) {}

  /** The author. */
  public record Row(long personId, String firstName, String lastName) {}

  /** The operation, as {@code is5}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "is5", "A message's author", Parameters.class, Row.class, schema -> new Is5(schema)::run);

  private final Persons persons;
  private final Messages messages;

  private Is5(Schema schema) {
    persons = new Persons(schema);
    messages = new Messages(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int author = messages.author(tx, messages.find(tx, parameters.messageId()));
    if (author == NONE) {
      return List.of();
    }
    return List.of(
        new Row(
            persons.id(tx, author), persons.firstName(tx, author), persons.lastName(tx, author)));
  }
}
