package org.kithdb.internal.snb.interactive;

import org.kithdb.WriteTx;
import org.kithdb.schema.Label;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** Adds likes, of posts and comments alike. */
final class Likes {
  private final Relation likes;
  private final Property creationDate;

  Likes(Schema schema) {
    likes = schema.relation("Person", "LIKES", "Message");
    creationDate = likes.property("creationDate");
  }

  void add(WriteTx tx, long personId, Label kind, long messageId, long date) {
    int person = Inserts.existing(tx, likes.source(), personId);
    int message = Inserts.existing(tx, kind, messageId);
    tx.setLong(creationDate, tx.addEdge(likes, person, message), date);
  }
}
