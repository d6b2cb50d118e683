package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IC5: forums that people within two hops joined after a date, by their posts there. */
public final class Ic5 {
  /** The start person and the last instant that does not count. */
  public record Parameters(long personId, long minDate) {}

  /** A forum, and the posts that its new members wrote in it. */
  public record Row(String forumTitle, int postCount) {}

  /** The operation, as {@code ic5}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic5",
          "Forums that people within two hops joined after a date, by their posts there",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic5() {}
}
