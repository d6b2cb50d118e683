package org.kithdb.internal.algorithm;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.graph.GraphReader;

/**
 * The edges of some types, wherever they lie.
 *
 * @param relations those of the types' relations that have tables of their own
 * @param shared those of the types that shared edges have
 * @param takesAllShared whether no shared edge is left out
 */
record EdgeTypes(
    List<StoredRelation> relations, Map<String, EdgeType> shared, boolean takesAllShared) {
  /** The edges of these types, or all edges if there are none. */
  static EdgeTypes of(GraphReader tx, @Nullable List<String> types) {
    SchemaView schema = tx.schema();
    if (types == null || types.isEmpty()) {
      return new EdgeTypes(schema.ownRelations(), Map.of(), schema.sharedEdges() != null);
    }
    var relations = new ArrayList<StoredRelation>();
    var shared = new LinkedHashMap<String, EdgeType>();
    for (String name : new LinkedHashSet<>(types)) {
      EdgeType type = schema.sharedType(name);
      if (type != null) {
        shared.put(name, type);
      }
      if (!relations.addAll(schema.ownRelations(name)) && type == null) {
        throw Selection.unknown("edge type", name, schema.typeNames());
      }
    }
    return new EdgeTypes(relations, shared, false);
  }

  boolean hasShared() {
    return takesAllShared || !shared.isEmpty();
  }

  /** Whether it takes one of the shared edges. */
  boolean takes(GraphReader tx, long edge) {
    return takesAllShared || shared.containsKey(tx.type(edge));
  }

  /** The first edge that passes a test, or {@link Ids#NULL}. Tests them on all cores. */
  long find(GraphReader tx, BiPredicate<GraphReader, Long> test) {
    for (StoredRelation relation : relations) {
      long found = find(tx, relation, test);
      if (found != Ids.NULL) {
        return found;
      }
    }
    return hasShared()
        ? find(
            tx,
            requireNonNull(tx.schema().sharedEdges()),
            (view, edge) -> takes(view, edge) && test.test(view, edge))
        : Ids.NULL;
  }

  private static long find(GraphReader tx, StoredTable table, BiPredicate<GraphReader, Long> test) {
    int rows = tx.rowLimit(table);
    var first = new AtomicInteger(rows);
    tx.scan(
        rows,
        view ->
            (from, to) -> {
              GraphReader graph = GraphReader.of(view);
              for (int row = from; row < to && row < first.get(); row++) {
                if (graph.exists(table, row) && test.test(graph, graph.idOf(table, row))) {
                  first.accumulateAndGet(row, Math::min);
                }
              }
            });
    return first.get() < rows ? tx.idOf(table, first.get()) : Ids.NULL;
  }
}
