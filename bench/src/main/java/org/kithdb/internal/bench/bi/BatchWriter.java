package org.kithdb.internal.bench.bi;

import org.kithdb.internal.snb.data.BiTable;
import org.kithdb.internal.snb.data.rows.Field;
import org.kithdb.internal.snb.data.rows.HeldRows;
import org.kithdb.internal.snb.data.rows.NodeKind;

/** Makes a batch's changes, within one transaction. */
interface BatchWriter {
  /** Adds each row's node, with its properties but not yet its links, and returns the nodes. */
  int[] addNodes(NodeKind kind, HeldRows rows);

  /** Adds the links of the nodes that {@link #addNodes} returned. */
  void addLinks(NodeKind kind, HeldRows rows, int[] nodes);

  void addEdges(BiTable.OfEdges table, HeldRows rows);

  /** Deletes each row's node, if it is there, with all that depends on it. */
  void deleteNodes(NodeKind kind, Field.End id, HeldRows rows);

  void deleteEdges(BiTable.OfEdges table, HeldRows rows);
}
