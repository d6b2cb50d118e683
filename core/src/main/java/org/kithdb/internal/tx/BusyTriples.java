package org.kithdb.internal.tx;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2LongHashMap;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.graph.RelationPlacement;
import org.kithdb.schema.Edges;

/** Finds the triples that have so many {@link SharedEdges} that lists of their own would pay. */
final class BusyTriples {

  private final Catalog catalog;
  private long addedSinceReview;

  BusyTriples(Catalog catalog) {
    this.catalog = catalog;
  }

  void edgeAdded() {
    addedSinceReview++;
  }

  /** Their declarations. It reads the shared edges only once these have grown in proportion. */
  List<Edges> review() {
    SharedEdges shared =
        addedSinceReview < RelationPlacement.LEAST_BUSY
            ? null
            : catalog.sharedEdges(Long.MAX_VALUE);
    if (shared == null || addedSinceReview < shared.rowLimit(LATEST) / 4) {
      return List.of();
    }
    addedSinceReview = 0;
    var counts = new Long2LongHashMap(0);
    for (int edge = 0, limit = shared.rowLimit(LATEST); edge < limit; edge++) {
      long triple = shared.tripleOf(edge, LATEST);
      if (triple != 0 && shared.type(triple).count(LATEST) >= RelationPlacement.LEAST_BUSY) {
        counts.put(triple, counts.get(triple) + 1);
      }
    }
    var busy = new ArrayList<Edges>();
    int room =
        RelationPlacement.MOST_RELATIONS
            - catalog.elements(StoredRelation.class, Long.MAX_VALUE).size();
    counts.forEachLong(
        (triple, edges) -> {
          StoredNodes source = shared.sourceTable(triple);
          StoredNodes target = shared.targetTable(triple);
          long nodes = (long) source.rowLimit(LATEST) + target.rowLimit(LATEST);
          if (RelationPlacement.isBusy(edges, nodes) && busy.size() < room) {
            busy.add(Edges.of(source.name(), shared.type(triple).name(), target.name()));
          }
        });
    return busy;
  }
}
