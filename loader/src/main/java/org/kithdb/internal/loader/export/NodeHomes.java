package org.kithdb.internal.loader.export;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Type;

/**
 * Says in which file each node goes, and by which id. That is its table's file, unless it has lost
 * that table's label and no longer has a key that is fit for it. Then it joins the unlabelled ones.
 */
final class NodeHomes {
  private final GraphReader tx;
  private final Map<StoredNodes, BitSet> strays = new LinkedHashMap<>();

  NodeHomes(GraphReader tx) {
    this.tx = tx;
    tx.schema().tables().forEach(table -> findStrays((StoredNodes) table));
  }

  private void findStrays(StoredNodes table) {
    StoredLabel lost = table.findLabel(NodeTable.UNLABELLED, tx.commitNumber());
    PrimaryKey key = table.key(tx.commitNumber());
    if (lost == null || key == null) {
      return;
    }
    Set<Object> taken = new HashSet<>();
    for (int row = 0, limit = tx.rowLimit(table); row < limit; row++) {
      if (tx.hasLabel(lost, row)) {
        Object value = tx.get(key.property, row);
        if (value == null
            || Packing.of(value).type != key.property.type()
            || !tx.findNodes(table.name(), key.property.name(), value).isEmpty()
            || !taken.add(value)) {
          strays.computeIfAbsent(table, _ -> new BitSet()).set(row);
        }
      }
    }
  }

  /** The rows of each table that go among the unlabelled nodes. */
  Map<StoredNodes, BitSet> strays() {
    return strays;
  }

  boolean isStray(StoredNodes table, int row) {
    BitSet rows = strays.get(table);
    return rows != null && rows.get(row);
  }

  /** The label of the file that a node is in. */
  String label(long node) {
    StoredNodes table = table(node);
    return isStray(table, Ids.row(node)) ? NodeTable.UNLABELLED : table.name();
  }

  void writeId(long node, RowWriter out) throws IOException {
    StoredNodes table = table(node);
    PrimaryKey key = table.key(tx.commitNumber());
    int row = Ids.row(node);
    if (isStray(table, row)) {
      // Above every row of the unlabelled table.
      out.cell(Type.LONG, node + (1L << Integer.SIZE));
    } else if (key == null) {
      out.cell(Type.INT, row);
    } else {
      out.cell(key.property.type(), tx.get(key.property, row));
    }
  }

  private StoredNodes table(long node) {
    return (StoredNodes) requireNonNull(tx.findTable(node));
  }
}
