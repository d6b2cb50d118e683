package org.kithdb.internal.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;

/**
 * Chooses the table of a node or an edge that no schema has placed. The first labels and triples
 * get tables of their own, and the rest share, so that a wide graph costs no more than a narrow
 * one.
 */
final class TablePlacement {
  private static final int MOST_NODE_TABLES = 1024;

  private TablePlacement() {}

  /** The first label's table, unless the schema expects the node in another's. */
  static StoredNodes ofNode(GraphWriter tx, List<String> labels) {
    SchemaView schema = tx.schema();
    String name = labels.isEmpty() ? NodeTable.UNLABELLED : labels.getFirst();
    long strongest = 0;
    StoredNodes any = null;
    for (String label : labels) {
      if (schema.findTable(label).orElse(null) instanceof StoredNodes table) {
        any = any == null ? table : any;
        long claim = labels.size() == 1 ? 0 : claim(table, labels);
        if (claim > strongest) {
          strongest = claim;
          name = label;
        }
      }
    }
    if (labels.size() > 1 && schema.findTable(name).isEmpty()) {
      // Nodes that are looked up by one label lie best together, whatever else each of them is.
      name =
          labels.stream().filter(it -> !tx.indexes(false, it).isEmpty()).findFirst().orElse(name);
    }
    if (schema.findTable(name).isEmpty()
        && tx.catalog().nextTableId() >= MOST_NODE_TABLES
        && tx.catalog().nodeTables() >= MOST_NODE_TABLES) {
      name = any != null ? any.name() : NodeTable.UNLABELLED;
    }
    if (schema.findTable(name).isEmpty()) {
      tx.declare(Nodes.of(name));
    }
    return schema.table(name);
  }

  /** More for each of the labels that the table declares as extra ones, and then for a key. */
  private static long claim(StoredNodes table, List<String> labels) {
    long expected =
        labels.stream()
            .map(label -> table.findLabel(label, Long.MAX_VALUE))
            .filter(label -> label != null && label.marks().isStrict())
            .count();
    return 2 * expected + (table.key(Long.MAX_VALUE) == null ? 0 : 1);
  }

  /** The triple's relation, or null if its edges go among the shared ones. */
  static @Nullable StoredRelation ofEdge(
      GraphWriter tx, StoredNodes source, String type, StoredNodes target) {
    StoredRelation own = source.findRelation(type, target, Long.MAX_VALUE);
    if (own != null
        || !RelationPlacement.hasRoom(tx.catalog().relationsMade(), lists(source), lists(target))
        // Declaring it would move edges that a running statement may hold.
        || tx.schema().findRelation(source.name(), type, target.name()).isPresent()) {
      return own;
    }
    tx.declare(Edges.of(source.name(), type, target.name()));
    return source.findRelation(type, target, Long.MAX_VALUE);
  }

  private static int lists(StoredNodes table) {
    int lists = 0;
    for (StoredRelation relation : table.relations()) {
      if (relation.existsAt(Long.MAX_VALUE)) {
        lists += relation.source().equals(relation.target()) ? 2 : 1;
      }
    }
    return lists;
  }
}
