package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IC4: tags that a person's friends first posted about in a period. */
public final class Ic4 {
  /** The start person and the period. */
  public record Parameters(long personId, long startDate, int durationDays) {}

  /** A new tag, and the period's posts that bear it. */
  public record Row(String tagName, int postCount) {}

  /** The operation, as {@code ic4}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic4",
          "Tags that a person's friends first posted about in a period",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic4() {}
}
