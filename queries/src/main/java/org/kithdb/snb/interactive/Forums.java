package org.kithdb.snb.interactive;

import org.kithdb.ReadTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** The handles of the Forum table and of the edges that leave it. */
final class Forums {
  final NodeTable table;
  final Property id;
  final Property title;
  final Property creationDate;
  final Relation hasModerator;
  final Relation hasTag;
  final Relation hasMember;
  final Property joinDate;

  Forums(Schema schema) {
    table = schema.table("Forum");
    id = table.property("id");
    title = table.property("title");
    creationDate = table.property("creationDate");
    hasModerator = schema.relation("Forum", "HAS_MODERATOR", "Person");
    hasTag = schema.relation("Forum", "HAS_TAG", "Tag");
    hasMember = schema.relation("Forum", "HAS_MEMBER", "Person");
    joinDate = hasMember.property("joinDate");
  }

  long id(ReadTx tx, int forum) {
    return tx.getLong(id, forum);
  }

  String title(ReadTx tx, int forum) {
    return Text.read(tx, title, forum);
  }
}
