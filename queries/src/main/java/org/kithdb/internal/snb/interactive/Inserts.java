package org.kithdb.internal.snb.interactive;

import static org.kithdb.ReadTx.NONE;

import java.util.List;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;

/** The steps that the updates share. Each refuses what it cannot do, in the workload's words. */
final class Inserts {
  private Inserts() {}

  static int addNode(WriteTx tx, NodeTable table, long id) {
    if (tx.find(table, id) != NONE) {
      throw repeated(table.name() + " " + id);
    }
    return tx.addNode(table, id);
  }

  /** Adds a post or a comment, whose id neither kind may have yet. */
  static int addNode(WriteTx tx, Label kind, long id) {
    int existing = tx.find(kind.table(), id);
    if (existing != NONE) {
      throw repeated((tx.hasLabel(kind, existing) ? kind.name() : kind.table().name()) + " " + id);
    }
    int node = tx.addNode(kind.table(), id);
    tx.setLabel(kind, node, true);
    return node;
  }

  static int existing(ReadTx tx, NodeTable table, long id) {
    int node = tx.find(table, id);
    if (node == NONE) {
      throw missing(table.name(), id);
    }
    return node;
  }

  static int existing(ReadTx tx, Label kind, long id) {
    int node = tx.find(kind.table(), id);
    if (!tx.hasLabel(kind, node)) {
      throw missing(kind.name(), id);
    }
    return node;
  }

  /** Adds an edge to the node that has an id, and returns the edge's row. */
  static int link(WriteTx tx, Relation relation, int source, long targetId) {
    return tx.addEdge(relation, source, existing(tx, relation.target(), targetId));
  }

  /** Links a node to a set of others: an id that is given twice makes one edge. */
  static void linkAll(WriteTx tx, Relation relation, int source, List<Long> targetIds) {
    for (long targetId : targetIds) {
      int target = existing(tx, relation.target(), targetId);
      if (tx.findEdge(relation, source, target) == NONE) {
        tx.addEdge(relation, source, target);
      }
    }
  }

  static ConstraintException repeated(String what) {
    return new ConstraintException(
        what
            + " already exists. If these updates were applied before, restore or reload the database.");
  }

  private static ConstraintException missing(String label, long id) {
    return new ConstraintException(
        "No %s has id %s. Add it first, or check that the updates belong to this database."
            .formatted(label, id));
  }
}
