package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IS3: a person's friends, newest friendship first. */
public final class Is3 {
  /** The person. */
  public record Parameters(long personId) {}

  /** A friend. */
  public record Row(
      long personId, String firstName, String lastName, long friendshipCreationDate) {}

  /** The operation, as {@code is3}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "is3",
          "A person's friends, newest friendship first",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Is3() {}
}
