package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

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
      new Procedure.Read<>(
          "is7",
          "The direct replies to a message, newest first",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Is7() {}
}
