package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IS5: a message's author. */
public final class Is5 {
  /** The post or comment. */
  public record Parameters(long messageId) {}

  /** The author. */
  public record Row(long personId, String firstName, String lastName) {}

  /** The operation, as {@code is5}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "is5",
          "A message's author",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Is5() {}
}
