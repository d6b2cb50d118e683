package org.kithdb;

import java.util.List;
import org.kithdb.schema.NodeTable;

/**
 * A node, read by name.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public non-sealed interface Node extends Entity {
  @Override
  NodeTable table();

  /** Its labels, with the one that its table is named for first. */
  List<String> labels();

  /** Its edges of the given types, or of all types if none is given. */
  List<Edge> edges(Direction direction, String... types);

  /** The node at the far end of each of its {@link #edges}. */
  List<Node> neighbours(Direction direction, String... types);
}
