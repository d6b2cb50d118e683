package org.kithdb.internal.snb.data.rows;

import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.graph.GraphReader;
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

  /** The most specific label of these nodes. */
  public String name() {
    return label == null ? table.name() : label.name();
  }

  /** The node of this kind with a key, or {@link ReadTx#NONE}. */
  int find(ReadTx graph, long key) {
    int node = graph.find(table, key);
    return label == null || graph.hasLabel(label, node) ? node : ReadTx.NONE;
  }

  /** As {@link #find(ReadTx, long)} for many keys, whose cache misses then overlap. */
  int[] findAll(ReadTx graph, long[] keys) {
    int[] nodes = GraphReader.of(graph).findAll(table, keys);
    for (int i = 0; label != null && i < nodes.length; i++) {
      nodes[i] = graph.hasLabel(label, nodes[i]) ? nodes[i] : ReadTx.NONE;
    }
    return nodes;
  }

  String missing(long key) {
    return "no %s has id %s".formatted(name(), key);
  }
}
