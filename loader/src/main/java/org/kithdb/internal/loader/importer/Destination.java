package org.kithdb.internal.loader.importer;

import java.util.function.ObjIntConsumer;
import org.kithdb.ReadTx;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/** A database that takes an import. Its methods are called one at a time, in the rows' order. */
interface Destination {
  Schema schema();

  /** Whether {@link #reader} and {@link #store} may be used by all threads at once instead. */
  boolean isConcurrent();

  ReadTx reader();

  /** Whether a node that was there before the import has this key or unique value. */
  boolean held(Property property, Object value);

  /** Gives a row to each sound node of a group. */
  void addNodes(RowGroup group, NodeTable table);

  /** Makes all nodes findable by key. */
  void finishNodes();

  /** Gives a row to each sound edge of a group, or rejects it. */
  void addEdges(RowGroup group, Relation relation, int[] sources, int[] targets);

  /** Stores the values and labels of the rows that were added. */
  void store(RowGroup group);

  void commit();

  /** Hands over each extra label of a group's nodes, with the node's row. */
  static void forEachLabel(RowGroup group, ObjIntConsumer<Label> action) {
    for (int i = 0; group.rows.hasLabels() && i < group.size(); i++) {
      if (group.added[i] != ReadTx.NONE) {
        for (String label : group.rows.labels(group.origins[i])) {
          Label extra = group.draft.handles().labels().get(label);
          if (extra != null) {
            action.accept(extra, group.added[i]);
          }
        }
      }
    }
  }

  static void rejectSecondEdge(RowGroup group, int i, Relation relation) {
    group.reject(
        i,
        group.rows.layout.ends().getFirst(),
        "this %s already has a %s edge, and can have only one"
            .formatted(relation.source().name(), relation.type()),
        "Keep only one of them");
  }
}
