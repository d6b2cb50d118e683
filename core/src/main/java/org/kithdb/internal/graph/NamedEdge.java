package org.kithdb.internal.graph;

import org.kithdb.Edge;
import org.kithdb.Node;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.schema.Relation;

final class NamedEdge extends NamedEntity implements Edge {
  // Kept, so that a deleted edge still tells what and where it was.
  private final String type;
  private final long source;
  private final long target;

  NamedEdge(GraphReader tx, long id) {
    super(tx, id);
    type = tx.type(id);
    source = tx.source(id);
    target = tx.target(id);
  }

  @Override
  public Relation table() {
    return foundIn() instanceof StoredRelation own
        ? own
        : tx.schema().relation(source().table().name(), type, target().table().name());
  }

  @Override
  public String type() {
    return type;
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
