package org.kithdb.internal.snb.interactive;

import static org.kithdb.ReadTx.NONE;

import java.util.List;
import org.kithdb.WriteTx;
import org.kithdb.internal.snb.graph.Forums;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;

/** INS5: adds a member to a forum. */
public final class Ins5 {
  /** Who joins what, and when. */
  public record Parameters(long forumId, long personId, long joinDate) {}

  /** The operation, as {@code ins5}. */
  public static final Procedure<Parameters, Nothing> PROCEDURE =
      new Procedure.Write<>(
          "ins5",
          "Adds a member to a forum",
          Parameters.class,
          Nothing.class,
          schema -> new Ins5(schema)::run);

  private final Forums forums;

  private Ins5(Schema schema) {
    forums = new Forums(schema);
  }

  private List<Nothing> run(WriteTx tx, Parameters parameters) {
    int forum = Inserts.existing(tx, forums.table, parameters.forumId());
    int person = Inserts.existing(tx, forums.hasMember.target(), parameters.personId());
    if (tx.findEdge(forums.hasMember, forum, person) != NONE) {
      throw Inserts.repeated(
          "The membership of Person %s in Forum %s"
              .formatted(parameters.personId(), parameters.forumId()));
    }
    tx.setLong(forums.joinDate, tx.addEdge(forums.hasMember, forum, person), parameters.joinDate());
    return List.of();
  }
}
