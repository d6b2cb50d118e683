package org.kithdb.snb.interactive;

import java.util.List;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;

/** INS4: adds a forum. */
public final class Ins4 {
  /** The new forum. */
  public record Parameters(
      long forumId,
      String forumTitle,
      long creationDate,
      long moderatorPersonId,
      List<Long> tagIds) {}

  /** The operation, as {@code ins4}. */
  public static final Procedure<Parameters, Nothing> PROCEDURE =
      new Procedure.Write<>(
          "ins4",
          "Adds a forum",
          Parameters.class,
          Nothing.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ins4() {}
}
