package org.kithdb.internal.snb.graph;

import org.kithdb.ReadTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** The handles of the Forum table and of the edges that leave it. */
public final class Forums {
  public final NodeTable table;
  public final Property id;
  public final Property title;
  public final Property creationDate;
  public final Relation hasModerator;
  public final Relation hasTag;
  public final Relation hasMember;
  public final Property joinDate;

  public Forums(Schema schema) {
    table = schema.table("Forum");
    id = table.property("id");
    title = table.property("title");
    creationDate = table.property("creationDate");
    hasModerator = schema.relation("Forum", "HAS_MODERATOR", "Person");
    hasTag = schema.relation("Forum", "HAS_TAG", "Tag");
    hasMember = schema.relation("Forum", "HAS_MEMBER", "Person");
    joinDate = hasMember.property("joinDate");
  }

  public long id(ReadTx tx, int forum) {
    return tx.getLong(id, forum);
  }

  public String title(ReadTx tx, int forum) {
    return Text.read(tx, title, forum);
  }
}
