package org.kithdb.internal.snb.interactive;

import java.util.List;
import org.kithdb.WriteTx;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Text;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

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
          schema -> new Ins6(schema)::run);

  private final Messages messages;

  private Ins6(Schema schema) {
    messages = new Messages(schema);
  }

  private List<Nothing> run(WriteTx tx, Parameters parameters) {
    int post = Inserts.addNode(tx, messages.post, parameters.postId());
    tx.setLong(messages.creationDate, post, parameters.creationDate());
    Text.write(tx, messages.locationIp, post, parameters.locationIp());
    Text.write(tx, messages.browserUsed, post, parameters.browserUsed());
    Text.write(tx, messages.content, post, parameters.content());
    tx.setInt(messages.length, post, parameters.length());
    Text.write(tx, messages.imageFile, post, parameters.imageFile());
    Text.write(tx, messages.language, post, parameters.language());
    Inserts.link(tx, messages.containedIn, post, parameters.forumId());
    Inserts.linkAll(tx, messages.hasTag, post, parameters.tagIds());
    Inserts.link(tx, messages.isLocatedIn, post, parameters.countryId());
    // Last, as most derived data hangs on the author and is then worked out once.
    Inserts.link(tx, messages.hasCreator, post, parameters.authorPersonId());
    return List.of();
  }
}
