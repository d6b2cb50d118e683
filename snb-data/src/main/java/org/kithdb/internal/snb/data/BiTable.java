package org.kithdb.internal.snb.data;

import java.util.List;
import org.kithdb.internal.snb.data.rows.Field;
import org.kithdb.internal.snb.data.rows.NodeKind;
import org.kithdb.schema.Relation;

/** One of the Spark Datagen's folders of rows, and what its columns mean. */
public sealed interface BiTable {
  /** The folder's name. */
  String name();

  /** The columns, in order. */
  List<Field> fields();

  /**
   * A node to a row.
   *
   * @param name the folder's name
   * @param kind what the nodes are
   * @param fields the columns
   */
  record OfNodes(String name, NodeKind kind, List<Field> fields) implements BiTable {}

  /**
   * An edge to a row.
   *
   * @param name the folder's name
   * @param relation what the edges are
   * @param source the column of the node that an edge leaves
   * @param target the column of the node that it enters
   * @param fields the columns, those two among them
   */
  record OfEdges(
      String name, Relation relation, Field.End source, Field.End target, List<Field> fields)
      implements BiTable {}
}
