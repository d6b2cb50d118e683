package org.kithdb.internal.named;

import org.kithdb.Edge;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.schema.Relation;

final class NamedEdge extends NamedEntity<StoredRelation> implements Edge {
  // Kept, so that a deleted edge still tells where it was.
  private final int source;
  private final int target;

  NamedEdge(ReadTx tx, Relation relation, int row) {
    super(tx, (StoredRelation) relation, row);
    source = tx.source(relation, row);
    target = tx.target(relation, row);
  }

  /** False once it is deleted, even if a single-valued edge has taken its row. */
  @Override
  boolean exists() {
    return tx.target(table, row) == target;
  }

  @Override
  public Relation table() {
    return table;
  }

  @Override
  public String type() {
    return table.type();
  }

  @Override
  public Node source() {
    return new NamedNode(tx, table.source(), source);
  }

  @Override
  public Node target() {
    return new NamedNode(tx, table.target(), target);
  }
}
