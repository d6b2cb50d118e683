package org.kithdb.snb.interactive;

import java.util.List;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;

/** INS6: adds a post to a forum. */
public final class Ins6 {
  /** The new post. An absent image file, language or content is the empty string. */
  public record Parameters(
      long postId,
      String imageFile,
      long creationDate,
      String locationIp,
      String browserUsed,
      String language,
      String content,
      int length,
      long authorPersonId,
      long forumId,
      long countryId,
      List<Long> tagIds) {}

  /** The operation, as {@code ins6}. */
  public static final Procedure<Parameters, Nothing> PROCEDURE =
      new Procedure.Write<>(
          "ins6",
          "Adds a post to a forum",
          Parameters.class,
          Nothing.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ins6() {}
}
