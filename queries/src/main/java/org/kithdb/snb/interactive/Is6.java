package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IS6: the forum that holds a message's thread, and its moderator. */
public final class Is6 {
  /** The post or comment. */
  public record Parameters(long messageId) {}

  /** The forum and its moderator. */
  public record Row(
      long forumId,
      String forumTitle,
      long moderatorId,
      String moderatorFirstName,
      String moderatorLastName) {}

  /** The operation, as {@code is6}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "is6",
          "The forum that holds a message's thread, and its moderator",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Is6() {}
}
