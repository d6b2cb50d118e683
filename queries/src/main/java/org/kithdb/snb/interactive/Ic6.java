package org.kithdb.snb.interactive;

import org.kithdb.procedure.Procedure;

/** IC6: tags that appear beside a given tag on posts from within two hops. */
public final class Ic6 {
  /** The start person and the tag. */
  public record Parameters(long personId, String tagName) {}

  /** Another tag, and the posts that bear both. */
  public record Row(String tagName, int postCount) {}

  /** The operation, as {@code ic6}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic6",
          "Tags that appear beside a given tag on posts from within two hops",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic6() {}
}
