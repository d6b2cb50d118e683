package org.kithdb.internal.snb.interactive;

import java.util.List;
import org.kithdb.WriteTx;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Label;
import org.kithdb.schema.Schema;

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
          schema -> new Ins3(schema)::run);

  private final Likes likes;
  private final Label comment;

  private Ins3(Schema schema) {
    likes = new Likes(schema);
    comment = schema.table("Message").label("Comment");
  }

  private List<Nothing> run(WriteTx tx, Parameters parameters) {
    likes.add(
        tx, parameters.personId(), comment, parameters.commentId(), parameters.creationDate());
    return List.of();
  }
}
