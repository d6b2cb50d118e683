package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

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
      new Procedure.Read<>(
          "is2",
          "A person's newest messages, each with the post that began its thread",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Is2() {}
}
