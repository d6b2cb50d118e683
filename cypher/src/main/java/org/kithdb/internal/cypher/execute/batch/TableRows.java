package org.kithdb.internal.cypher.execute.batch;

import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.runtime.LongList;

/** Lists the rows of a table that are in use. */
final class TableRows {
  private TableRows() {}

  /**
   * Appends at most {@code most} of the nodes in a range of rows that bear a label, and returns the
   * row to go on from.
   */
  static int append(LabelPredicate nodes, int from, int to, int most, LongList ids, Graph graph) {
    int count = Math.min(most, to - from);
    if (nodes.holdsForAll()) {
      append(nodes.table(), from, from + count, ids, graph);
      return from + count;
    }
    int[] rows = new int[count];
    int found = graph.tx.scan(nodes, from, rows);
    for (int i = 0; i < found && rows[i] < to; i++) {
      ids.add(Ids.of(nodes.table().id, rows[i]));
    }
    return found < count ? to : rows[found - 1] + 1;
  }

  /** Appends the nodes or edges in a range of rows. */
  static void append(StoredTable table, int from, int to, LongList ids, Graph graph) {
    long version = graph.reader.version;
    long[] items = ids.reserve(to - from);
    long tag = Ids.of(table.id, 0);
    int size = ids.size;
    if (table.count(version) == table.rowLimit(version)) {
      for (int row = from; row < to; row++) {
        items[size++] = tag | row;
      }
    } else {
      for (int row = from; row < to; row++) {
        items[size] = tag | row;
        size += table.exists(row, version) ? 1 : 0;
      }
    }
    ids.size = size;
  }
}
