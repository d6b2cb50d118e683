package org.kithdb.internal.snb.interactive;

import java.util.List;
import org.kithdb.WriteTx;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Label;
import org.kithdb.schema.Schema;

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
          schema -> new Ins2(schema)::run);

  private final Likes likes;
  private final Label post;

  private Ins2(Schema schema) {
    likes = new Likes(schema);
    post = schema.table("Message").label("Post");
  }

  private List<Nothing> run(WriteTx tx, Parameters parameters) {
    likes.add(tx, parameters.personId(), post, parameters.postId(), parameters.creationDate());
    return List.of();
  }
}
