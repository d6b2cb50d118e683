package org.kithdb.internal.graph;

import java.util.Comparator;
import java.util.List;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Schema;

/** Chooses the table of a new node. */
final class TablePlacement {
  private TablePlacement() {}

  /** The name of the first label's table, unless the schema expects the node in another's. */
  static String choose(List<String> labels, Schema schema) {
    if (labels.size() < 2) {
      return labels.isEmpty() ? NodeTable.UNLABELLED : labels.getFirst();
    }
    Comparator<String> byClaim =
        Comparator.<String, Boolean>comparing(label -> isConstrained(label, schema))
            .thenComparingLong(label -> extraLabelsAmong(labels, label, schema))
            .thenComparing(label -> schema.findTable(label).flatMap(NodeTable::key).isPresent());
    return labels.stream()
        .reduce((first, second) -> byClaim.compare(first, second) >= 0 ? first : second)
        .orElseThrow();
  }

  private static boolean isConstrained(String label, Schema schema) {
    return schema.findTable(label).orElse(null) instanceof StoredNodes table
        && table.columns().stream().anyMatch(StoredProperty::isUnique);
  }

  private static long extraLabelsAmong(List<String> labels, String label, Schema schema) {
    return schema.findTable(label).orElse(null) instanceof StoredNodes table
        ? labels.stream().filter(table::hasLabel).count()
        : 0;
  }
}
