package org.kithdb.snb.interactive;

import java.util.List;
import org.kithdb.procedure.Procedure;

/** IC12: the friends who most often reply to posts with tags of a class. */
public final class Ic12 {
  /** The start person and the class, which includes its subclasses. */
  public record Parameters(long personId, String tagClassName) {}

  /** A friend, the matching tags of the posts that they answered, and their replies. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      List<String> tagNames,
      int replyCount) {}

  /** The operation, as {@code ic12}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      new Procedure.Read<>(
          "ic12",
          "The friends who most often reply to posts with tags of a class",
          Parameters.class,
          Row.class,
          schema -> {
            throw new UnsupportedOperationException();
          });

  private Ic12() {}
}
