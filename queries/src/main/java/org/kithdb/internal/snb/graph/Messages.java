package org.kithdb.internal.snb.graph;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.TopK;

/** The handles of the Message table, which holds both posts and comments. */
public sealed class Messages permits IndexedMessages {
  public final NodeTable table;
  public final Label post;
  public final Label comment;
  public final Property id;
  public final Property creationDate;
  public final Property locationIp;
  public final Property browserUsed;
  public final Property content;
  public final Property imageFile;
  public final Property language;
  public final Property length;
  public final Relation hasCreator;
  public final Relation isLocatedIn;
  public final Relation replyOf;
  public final Relation containedIn;
  public final Relation hasTag;

  public Messages(Schema schema) {
    table = schema.table("Message");
    post = table.label("Post");
    comment = table.label("Comment");
    id = table.property("id");
    creationDate = table.property("creationDate");
    locationIp = table.property("locationIP");
    browserUsed = table.property("browserUsed");
    content = table.property("content");
    imageFile = table.property("imageFile");
    language = table.property("language");
    length = table.property("length");
    hasCreator = schema.relation("Message", "HAS_CREATOR", "Person");
    isLocatedIn = schema.relation("Message", "IS_LOCATED_IN", "Place");
    replyOf = schema.relation("Message", "REPLY_OF", "Message");
    containedIn = schema.relation("Message", "CONTAINED_IN", "Forum");
    hasTag = schema.relation("Message", "HAS_TAG", "Tag");
  }

  public int find(ReadTx tx, long messageId) {
    return tx.find(table, messageId);
  }

  public long id(ReadTx tx, int message) {
    return tx.getLong(id, message);
  }

  public long date(ReadTx tx, int message) {
    return tx.getLong(creationDate, message);
  }

  public int author(ReadTx tx, int message) {
    return tx.target(hasCreator, message);
  }

  /** The content or, for a photo, the name of its file. */
  public String text(ReadTx tx, int message) {
    String text = tx.getString(content, message);
    return text != null ? text : Text.read(tx, imageFile, message);
  }

  /** Borrows a ranking of messages by date, which reads their ids only to settle a tie. */
  public TopK newest(ReadTx tx, int limit) {
    return TopK.borrow(tx, limit, (a, b) -> Long.compare(id(tx, a), id(tx, b)));
  }

  /**
   * Walks a person's dated list backwards while it can be among the newest, with them as detail.
   */
  public static void offerNewest(EdgeCursor dated, int person, TopK newest) {
    while (dated.previous() && newest.admits(dated.key())) {
      newest.offer(dated.key(), 0, dated.neighbour(), person);
    }
  }
}
