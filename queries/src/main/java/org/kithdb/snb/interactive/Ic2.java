package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IC2: the newest messages of a person's friends, up to a date. */
public final class Ic2 {
  /** The start person and the last instant that counts. */
  public record Parameters(long personId, long maxDate) {}

  /** A message and its author. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      long messageId,
      String messageContent,
      long messageCreationDate) {}

  /** The operation, as {@code ic2}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic2",
          "The newest messages of a person's friends, up to a date",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic2() {}
}
