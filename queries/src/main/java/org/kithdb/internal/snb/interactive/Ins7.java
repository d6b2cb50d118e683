package org.kithdb.internal.snb.interactive;

import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Text;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

/** INS7: adds a reply to a post or a comment. */
public final class Ins7 {
  /** The new comment. One of its two parents is -1. */
  public record Parameters(
      long commentId,
      long creationDate,
      String locationIp,
      String browserUsed,
      String content,
      int length,
      long authorPersonId,
      long countryId,
      long replyToPostId,
      long replyToCommentId,
      List<Long> tagIds) {}

  /** The operation, as {@code ins7}. */
  public static final Procedure<Parameters, Nothing> PROCEDURE =
      new Procedure.Write<>(
          "ins7",
          "Adds a reply to a post or a comment",
          Parameters.class,
          Nothing.class,
          schema -> new Ins7(schema)::run);

  private static final long UNUSED = -1;

  private final Messages messages;

  private Ins7(Schema schema) {
    messages = new Messages(schema);
  }

  private List<Nothing> run(WriteTx tx, Parameters parameters) {
    int comment = Inserts.addNode(tx, messages.comment, parameters.commentId());
    tx.setLong(messages.creationDate, comment, parameters.creationDate());
    Text.write(tx, messages.locationIp, comment, parameters.locationIp());
    Text.write(tx, messages.browserUsed, comment, parameters.browserUsed());
    Text.write(tx, messages.content, comment, parameters.content());
    tx.setInt(messages.length, comment, parameters.length());
    tx.addEdge(messages.replyOf, comment, parent(tx, parameters));
    Inserts.linkAll(tx, messages.hasTag, comment, parameters.tagIds());
    Inserts.link(tx, messages.isLocatedIn, comment, parameters.countryId());
    // Last, as most derived data hangs on the author and is then worked out once.
    Inserts.link(tx, messages.hasCreator, comment, parameters.authorPersonId());
    return List.of();
  }

  private int parent(ReadTx tx, Parameters reply) {
    boolean toPost = reply.replyToPostId() != UNUSED;
    if (toPost == (reply.replyToCommentId() != UNUSED)) {
      throw new ConstraintException(
          "Comment %s must have one parent. Set either replyToPostId or replyToCommentId to -1."
              .formatted(reply.commentId()));
    }
    return toPost
        ? Inserts.existing(tx, messages.post, reply.replyToPostId())
        : Inserts.existing(tx, messages.comment, reply.replyToCommentId());
  }
}
