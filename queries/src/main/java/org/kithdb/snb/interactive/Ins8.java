package org.kithdb.snb.interactive;

import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;

/** INS8: adds a friendship. */
public final class Ins8 {
  /** The two friends, and when they met. */
  public record Parameters(long person1Id, long person2Id, long creationDate) {}

  /** The operation, as {@code ins8}. */
  public static final Procedure<Parameters, Nothing> PROCEDURE =
      new Procedure.Write<>(
          "ins8",
          "Adds a friendship",
          Parameters.class,
          Nothing.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ins8() {}
}
