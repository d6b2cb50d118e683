package org.kithdb.snb.interactive;

import java.util.List;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;

/** INS7: adds a reply to a post or a comment. */
public final class Ins7 {
  /** The new comment. One of its two parents is -1. */
  public record Parameters(
      long commentId,
      long creationDate,
      String locationIp,
      String browserUsed,
      String content,
      int length,
      long authorPersonId,
      long countryId,
      long replyToPostId,
      long replyToCommentId,
      List<Long> tagIds) {}

  /** The operation, as {@code ins7}. */
  public static final Procedure<Parameters, Nothing> PROCEDURE =
      new Procedure.Write<>(
          "ins7",
          "Adds a reply to a post or a comment",
          Parameters.class,
          Nothing.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ins7() {}
}
