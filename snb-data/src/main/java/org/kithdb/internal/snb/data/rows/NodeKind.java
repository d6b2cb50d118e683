package org.kithdb.internal.snb.data.rows;

import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.loader.bulk.RowBatch;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;

/**
 * The nodes that a file holds or refers to.
 *
 * @param table their table, which has a {@code LONG} key
 * @param label the extra label that they bear, if any
 */
public record NodeKind(NodeTable table, @Nullable Label label) {
  static final String MISSING_REMEDY = "Add that node, or correct or remove this row";

  /** The node of this kind with a key, or {@link ReadTx#NONE}. */
  int find(ReadTx graph, long key) {
    int node = graph.find(table, key);
    return label == null || graph.hasLabel(label, node) ? node : ReadTx.NONE;
  }

  /** The node that a cell refers to, which must exist. */
  int find(ReadTx graph, RowBatch batch, int row, int column) {
    long key = batch.integer(row, column);
    int node = find(graph, key);
    if (node == ReadTx.NONE) {
      throw batch.error(row, column, missing(key), MISSING_REMEDY);
    }
    return node;
  }

  String missing(long key) {
    return "no %s has id %s".formatted(label == null ? table.name() : label.name(), key);
  }
}
