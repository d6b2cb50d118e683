package org.kithdb.internal.snb.bi;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;

/** Finds the tags of a class. */
final class TagClasses {
  private final Property name;
  private final Relation hasType;

  TagClasses(Schema schema) {
    name = schema.table("TagClass").property("name");
    hasType = schema.relation("Tag", "HAS_TYPE", "TagClass");
  }

  /** The tags that belong directly to the class of this name. */
  RowSet tagsOf(ReadTx tx, String className) {
    RowSet tags = RowSet.borrow(tx, hasType.source());
    EdgeCursor members = tx.cursor(hasType.in());
    for (int tagClass : tx.findAll(name, className)) {
      tags.addNeighbours(members, tagClass);
    }
    return tags;
  }
}
