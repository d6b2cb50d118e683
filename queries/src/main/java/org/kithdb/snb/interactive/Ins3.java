package org.kithdb.snb.interactive;

import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;

/** INS3: adds a like of a comment. */
public final class Ins3 {
  /** Who likes what, and when. */
  public record Parameters(long personId, long commentId, long creationDate) {}

  /** The operation, as {@code ins3}. */
  public static final Procedure<Parameters, Nothing> PROCEDURE =
      new Procedure.Write<>(
          "ins3",
          "Adds a like of a comment",
          Parameters.class,
          Nothing.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ins3() {}
}
