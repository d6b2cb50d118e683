package org.kithdb.internal.snb.interactive;

import java.util.List;
import org.kithdb.WriteTx;
import org.kithdb.internal.snb.graph.Forums;
import org.kithdb.internal.snb.graph.Text;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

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
          "ins4", "Adds a forum", Parameters.class, Nothing.class, schema -> new Ins4(schema)::run);

  private final Forums forums;

  private Ins4(Schema schema) {
    forums = new Forums(schema);
  }

  private List<Nothing> run(WriteTx tx, Parameters parameters) {
    int forum = Inserts.addNode(tx, forums.table, parameters.forumId());
    Text.write(tx, forums.title, forum, parameters.forumTitle());
    tx.setLong(forums.creationDate, forum, parameters.creationDate());
    Inserts.link(tx, forums.hasModerator, forum, parameters.moderatorPersonId());
    Inserts.linkAll(tx, forums.hasTag, forum, parameters.tagIds());
    return List.of();
  }
}
