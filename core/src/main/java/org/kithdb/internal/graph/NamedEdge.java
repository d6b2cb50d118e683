package org.kithdb.internal.graph;

import static java.util.Objects.requireNonNull;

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
        : tx.schema().relation(tableName(source), type(), tableName(target));
  }

  private String tableName(long node) {
    return requireNonNull(tx.findTable(node)).nameAt(tx.commitNumber());
  }

  @Override
  public String type() {
    return exists() ? tx.type(place()) : type;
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
