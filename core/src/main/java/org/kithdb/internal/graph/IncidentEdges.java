package org.kithdb.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;

/** Gathers a node's edges from every table that may hold some. */
final class IncidentEdges {
  private IncidentEdges() {}

  static long[] of(GraphReader tx, long node, Direction direction, List<String> types) {
    LongStream.Builder edges = LongStream.builder();
    var table = (StoredNodes) requireNonNull(tx.findTable(node));
    long commit = tx.commitNumber();
    for (StoredRelation relation : table.relations()) {
      if (relation.existsAt(commit)
          && (types.isEmpty() || types.contains(relation.nameAt(commit)))) {
        addOwn(tx, relation, node, relation.isUndirected() ? Direction.OUT : direction, edges);
      }
    }
    if (types.isEmpty()) {
      addShared(tx, null, node, direction, edges);
    }
    for (String name : types.stream().distinct().toList()) {
      EdgeType type = tx.schema().sharedType(name);
      if (type != null) {
        addShared(tx, type, node, direction, edges);
      }
    }
    return edges.build().toArray();
  }

  private static void addOwn(
      GraphReader tx, StoredRelation relation, long node, Direction direction, LongConsumer edges) {
    int row = Ids.row(node);
    boolean outward = direction != Direction.IN && relation.source().id == Ids.table(node);
    if (outward) {
      for (int edge : tx.edges(relation.out(), row)) {
        edges.accept(tx.idOf(relation, edge));
      }
    }
    if (direction != Direction.OUT && relation.target().id == Ids.table(node)) {
      for (int edge : tx.edges(relation.in(), row)) {
        if (!outward || tx.source(relation, edge) != row) {
          edges.accept(tx.idOf(relation, edge));
        }
      }
    }
  }

  private static void addShared(
      GraphReader tx, @Nullable EdgeType type, long node, Direction direction, LongConsumer edges) {
    if (direction != Direction.IN) {
      tx.visitSharedEdges(node, true, type, Ids.NULL, (_, edge) -> edges.accept(edge));
    }
    if (direction != Direction.OUT) {
      tx.visitSharedEdges(
          node,
          false,
          type,
          Ids.NULL,
          (neighbour, edge) -> {
            if (direction == Direction.IN || neighbour != node) {
              edges.accept(edge);
            }
          });
    }
  }
}
