package org.kithdb.internal.tx;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.LinkedHashMap;
import java.util.stream.IntStream;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.ManyValuedRelation;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;

/** Moves the edges of one triple out of the {@link SharedEdges}, into a relation of their own. */
final class EdgeMove {
  private EdgeMove() {}

  /** The rows of a triple's shared edges, ascending. */
  static int[] sharedEdges(
      Catalog catalog, SchemaView schema, StoredNodes source, String typeName, StoredNodes target) {
    SharedEdges shared = catalog.sharedEdges(Long.MAX_VALUE);
    EdgeType type = schema.sharedType(typeName);
    if (shared == null || type == null) {
      return new int[0];
    }
    long triple = SharedEdges.triple(source.id, type, target.id);
    return IntStream.range(0, shared.hasHad(triple, LATEST) ? shared.rowLimit(LATEST) : 0)
        .filter(edge -> shared.tripleOf(edge, LATEST) == triple)
        .toArray();
  }

  /** The relation is new, so that the edges take its rows in order, also when this is replayed. */
  static void move(Catalog catalog, Mutations graph, int[] edges, ManyValuedRelation relation) {
    SharedEdges shared = requireNonNull(catalog.sharedEdges(Long.MAX_VALUE));
    var values = new LinkedHashMap<StoredProperty, Object>();
    for (int moved = 0; moved < edges.length; moved++) {
      int edge = edges[moved];
      int source = Ids.row(shared.source(edge, LATEST));
      int target = Ids.row(shared.target(edge, LATEST));
      values.clear();
      shared.forEachValue(
          edge,
          Long.MAX_VALUE,
          LATEST,
          old -> values.put(old, requireNonNull(old.get(edge, LATEST))));
      graph.vacate(shared, edge);
      graph.addEdge(relation, moved, source, target);
      shared.forward(edge, relation, moved);
      for (var value : values.entrySet()) {
        String name = value.getKey().nameAt(Long.MAX_VALUE);
        StoredProperty property = relation.findProperty(name, Long.MAX_VALUE);
        graph.set(
            property != null ? property : graph.addProperty(relation, name),
            moved,
            value.getValue());
      }
    }
  }
}
