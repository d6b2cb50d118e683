package org.kithdb.internal.snb.interactive;

import static org.kithdb.ReadTx.NONE;

import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

/** IS4: a message's text and date. */
public final class Is4 {
  /** The post or comment. */
  public record Parameters(long messageId) {}

  /** The text, which for a photo is its file's name, and the date. */
  public record Row(String messageContent, long messageCreationDate) {}

  /** The operation, as {@code is4}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "is4",
          "A message's text and date",
          Parameters.class,
          Row.class,
          schema -> new Is4(schema)::run);

  private final Messages messages;

  private Is4(Schema schema) {
    messages = new Messages(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int message = messages.find(tx, parameters.messageId());
    if (message == NONE) {
      return List.of();
    }
    return List.of(new Row(messages.text(tx, message), messages.date(tx, message)));
  }
}
