package org.kithdb.internal.snb.graph;

import org.kithdb.ReadTx;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Property;
import org.kithdb.schema.Schema;

/** The handles of the Message table, with those of its derived data. */
public final class IndexedMessages extends Messages {
  public final Property root;
  public final Adjacency byAuthor;

  public IndexedMessages(Schema schema) {
    super(schema);
    root = table.property("root");
    byAuthor = schema.list("messagesByDate");
  }

  /** The message that began the thread. */
  public int root(ReadTx tx, int message) {
    return tx.getInt(root, message);
  }
}
