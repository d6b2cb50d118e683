package org.kithdb.internal.snb.graph;

import static org.kithdb.ReadTx.NONE;

import org.kithdb.ReadTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/** The handles of the Tag table. */
public final class Tags {
  public final NodeTable table;
  public final Property name;

  public Tags(Schema schema) {
    table = schema.table("Tag");
    name = table.property("name");
  }

  /** The tag of this name, or {@link ReadTx#NONE}. */
  public int find(ReadTx tx, String tagName) {
    int[] named = tx.findAll(name, tagName);
    return named.length == 0 ? NONE : named[0];
  }

  public String name(ReadTx tx, int tag) {
    return Text.read(tx, name, tag);
  }

  /** The tags with the highest counts above zero; ties go by name. */
  public TopK mostUsed(ReadTx tx, Tally uses, int limit) {
    TopK top = TopK.borrow(tx, limit, (a, b) -> Text.compare(name(tx, a), name(tx, b)));
    for (int i = 0; i < uses.size(); i++) {
      int tag = uses.row(i);
      int count = uses.count(tag);
      if (top.admits(count) && count > 0) {
        top.offer(count, Text.prefix(name(tx, tag)), tag);
      }
    }
    return top;
  }
}
