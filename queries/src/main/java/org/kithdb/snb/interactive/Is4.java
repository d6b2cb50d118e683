package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IS4: a message's text and date. */
public final class Is4 {
  /** The post or comment. */
  public record Parameters(long messageId) {}

  /** The text, which for a photo is its file's name, and the date. */
  public record Row(String messageContent, long messageCreationDate) {}

  /** The operation, as {@code is4}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "is4",
          "A message's text and date",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Is4() {}
}
