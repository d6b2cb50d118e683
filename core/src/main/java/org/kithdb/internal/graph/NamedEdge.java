package org.kithdb.internal.graph;

import org.kithdb.Edge;
import org.kithdb.Node;
import org.kithdb.schema.Relation;

final class NamedEdge extends NamedEntity implements Edge {
  // Kept, so that a deleted edge still tells where it was.
  private final long source;
  private final long target;

  NamedEdge(GraphReader tx, long id) {
    super(tx, id);
    source = tx.source(id);
    target = tx.target(id);
  }

  /** False once it is deleted, even if a single-valued edge has taken its row. */
  @Override
  boolean exists() {
    return tx.target(id()) == target;
  }

  @Override
  public Relation table() {
    return (Relation) table;
  }

  @Override
  public String type() {
    return table().type();
  }

  @Override
  public Node source() {
    return new NamedNode(tx, source);
  }

  @Override
  public Node target() {
    return new NamedNode(tx, target);
  }
}
