package org.kithdb.internal.cypher.execute.batch;

import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.graph.Stored;
import org.kithdb.schema.Property;

/** Finds rows by a key or an index. */
record IndexLookup(ReadTx tx) implements ValueLookup {
  @Override
  public int @Nullable [] find(Property property, Object wanted) {
    Object sought = Stored.toSearch(wanted, property.type());
    return sought == null ? null : Stored.candidates(tx, property, sought);
  }
}
