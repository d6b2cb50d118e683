package org.kithdb.internal.graph;

import java.util.List;
import java.util.stream.LongStream;
import org.kithdb.Direction;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;

/** Gathers a node's edges from every relation that touches its table. */
final class IncidentEdges {
  private IncidentEdges() {}

  static long[] of(ReadTx tx, StoredNodes table, int row, Direction direction, List<String> types) {
    LongStream.Builder edges = LongStream.builder();
    long commit = tx.commitNumber();
    for (StoredRelation relation : table.relations()) {
      if (relation.since > commit || !(types.isEmpty() || types.contains(relation.type()))) {
        continue;
      }
      Direction way = relation.isUndirected() ? Direction.OUT : direction;
      boolean outward = way != Direction.IN && relation.source().equals(table);
      if (outward) {
        for (int edge : tx.edges(relation.out(), row)) {
          edges.add(relation.idOf(edge));
        }
      }
      if (way != Direction.OUT && relation.target().equals(table)) {
        for (int edge : tx.edges(relation.in(), row)) {
          if (!outward || tx.source(relation, edge) != row) {
            edges.add(relation.idOf(edge));
          }
        }
      }
    }
    return edges.build().toArray();
  }
}
