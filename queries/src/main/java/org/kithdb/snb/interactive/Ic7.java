package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IC7: the people who most recently liked a person's messages. */
public final class Ic7 {
  /** The author. */
  public record Parameters(long personId) {}

  /** A liker and their newest like; {@code isNew} unless they are a friend. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      long likeCreationDate,
      long messageId,
      String messageContent,
      int minutesLatency,
      boolean isNew) {}

  /** The operation, as {@code ic7}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic7",
          "The people who most recently liked a person's messages",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic7() {}
}
