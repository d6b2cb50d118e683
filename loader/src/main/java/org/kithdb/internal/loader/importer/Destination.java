package org.kithdb.internal.loader.importer;

import java.util.List;
import java.util.function.ObjIntConsumer;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/** A database that takes an import. Its methods are called one at a time, in the rows' order. */
interface Destination {
  SchemaView schema();

  /** Whether {@link #reader} and {@link #store} may be used by all threads at once instead. */
  boolean isConcurrent();

  ReadTx reader();

  /** Whether a node that was there before the import has this key or unique value. */
  boolean holds(String label, String property, Object value);

  /** A table's property, which is added if it is new. */
  Property propertyFor(StoredTable table, String name);

  /** A table's extra label, which is added if it is new. */
  Label labelFor(StoredNodes table, String name);

  /** Adds an edge to the shared ones, and returns its id. */
  long addSharedEdge(long source, String type, long target);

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
      for (String label :
          group.added[i] == ReadTx.NONE ? List.<String>of() : group.extraLabels(i)) {
        action.accept(group.label(label), group.added[i]);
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
