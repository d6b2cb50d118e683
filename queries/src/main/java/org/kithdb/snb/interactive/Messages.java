package org.kithdb.snb.interactive;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.TopK;

/** The handles of the Message table, which holds both posts and comments. */
final class Messages {
  final NodeTable table;
  final Label post;
  final Label comment;
  final Property id;
  final Property creationDate;
  final Property locationIp;
  final Property browserUsed;
  final Property content;
  final Property imageFile;
  final Property language;
  final Property length;
  final Property root;
  final Relation hasCreator;
  final Relation isLocatedIn;
  final Relation replyOf;
  final Relation containedIn;
  final Relation hasTag;
  final Adjacency byAuthor;

  Messages(Schema schema) {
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
    root = table.property("root");
    hasCreator = schema.relation("Message", "HAS_CREATOR", "Person");
    isLocatedIn = schema.relation("Message", "IS_LOCATED_IN", "Place");
    replyOf = schema.relation("Message", "REPLY_OF", "Message");
    containedIn = schema.relation("Message", "CONTAINED_IN", "Forum");
    hasTag = schema.relation("Message", "HAS_TAG", "Tag");
    byAuthor = schema.list("messagesByDate");
  }

  int find(ReadTx tx, long messageId) {
    return tx.find(table, messageId);
  }

  long id(ReadTx tx, int message) {
    return tx.getLong(id, message);
  }

  long date(ReadTx tx, int message) {
    return tx.getLong(creationDate, message);
  }

  int author(ReadTx tx, int message) {
    return tx.target(hasCreator, message);
  }

  /** The message that began the thread. */
  int root(ReadTx tx, int message) {
    return tx.getInt(root, message);
  }

  /** The content or, for a photo, the name of its file. */
  String text(ReadTx tx, int message) {
    String text = tx.getString(content, message);
    return text != null ? text : Text.read(tx, imageFile, message);
  }

  /** Borrows a ranking of messages by date, which reads their ids only to settle a tie. */
  TopK newest(ReadTx tx, int limit) {
    return TopK.borrow(tx, limit, (a, b) -> Long.compare(id(tx, a), id(tx, b)));
  }

  /**
   * Walks a person's dated list backwards while it can be among the newest, with them as detail.
   */
  static void offerNewest(EdgeCursor dated, int person, TopK newest) {
    while (dated.previous() && newest.admits(dated.key())) {
      newest.offer(dated.key(), 0, dated.neighbour(), person);
    }
  }
}
