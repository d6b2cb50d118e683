package org.kithdb.internal.snb.data.rows;

import org.kithdb.BulkWriter;
import org.kithdb.ReadTx;
import org.kithdb.schema.Relation;

/** What one thread looks up through and writes with. */
record GraphAccess(ReadTx graph, BulkWriter writer) {
  static final String SECOND_LINK_REMEDY = "Keep only one of them";

  String secondLink(Relation relation, int source) {
    return "%s %s already has a %s edge, and can have only one"
        .formatted(
            relation.source().name(),
            graph.getLong(relation.source().key().orElseThrow(), source),
            relation.type());
  }
}
