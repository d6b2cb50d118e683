package org.kithdb.snb.interactive;

import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;

/** INS5: adds a member to a forum. */
public final class Ins5 {
  /** Who joins what, and when. */
  public record Parameters(long forumId, long personId, long joinDate) {}

  /** The operation, as {@code ins5}. */
  public static final Procedure<Parameters, Nothing> PROCEDURE =
      new Procedure.Write<>(
          "ins5",
          "Adds a member to a forum",
          Parameters.class,
          Nothing.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ins5() {}
}
