package org.kithdb.snb.interactive;

import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;

/** INS2: adds a like of a post. */
public final class Ins2 {
  /** Who likes what, and when. */
  public record Parameters(long personId, long postId, long creationDate) {}

  /** The operation, as {@code ins2}. */
  public static final Procedure<Parameters, Nothing> PROCEDURE =
      new Procedure.Write<>(
          "ins2",
          "Adds a like of a post",
          Parameters.class,
          Nothing.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ins2() {}
}
