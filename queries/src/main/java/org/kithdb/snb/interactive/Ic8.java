package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IC8: the newest direct replies to a person's messages. */
public final class Ic8 {
  /** The author. */
  public record Parameters(long personId) {}

  /** A reply and its author. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      long commentCreationDate,
      long commentId,
      String commentContent) {}

  /** The operation, as {@code ic8}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic8",
          "The newest direct replies to a person's messages",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic8() {}
}
