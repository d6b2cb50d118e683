package org.kithdb.internal.bench.storage;

import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;

/**
 * Sums up what a transaction sees: its commit, each table's size, and every edge from both ends.
 */
record Fingerprint(long commit, long hash) {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  static Fingerprint of(ReadTx tx) {
    long hash = 0;
    for (NodeTable table : tx.schema().tables()) {
      hash = hash * MULTIPLIER + tx.count(table);
    }
    for (Relation relation : tx.schema().relations()) {
      hash = hash * MULTIPLIER + lists(tx, relation.out(), relation.source());
      hash = hash * MULTIPLIER + lists(tx, relation.in(), relation.target());
    }
    return new Fingerprint(tx.commitNumber(), hash);
  }

  private static long lists(ReadTx tx, Adjacency adjacency, NodeTable owners) {
    long hash = 0;
    EdgeCursor cursor = tx.cursor(adjacency);
    for (int node = 0, limit = tx.rowLimit(owners); node < limit; node++) {
      for (cursor.seek(node); cursor.next(); ) {
        hash = (hash + node) * MULTIPLIER + cursor.neighbour() + 1;
      }
    }
    return hash;
  }
}
