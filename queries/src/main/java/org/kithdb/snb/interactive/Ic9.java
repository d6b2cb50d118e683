package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IC9: the newest messages from within two hops, before a date. */
public final class Ic9 {
  /** The start person and the first instant that does not count. */
  public record Parameters(long personId, long maxDate) {}

  /** A message and its author. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      long messageId,
      String messageContent,
      long messageCreationDate) {}

  /** The operation, as {@code ic9}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic9",
          "The newest messages from within two hops, before a date",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic9() {}
}
