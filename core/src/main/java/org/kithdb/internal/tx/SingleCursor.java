package org.kithdb.internal.tx;

import static org.kithdb.ReadTx.NONE;

import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.store.Version;

/** Shows the forward direction of a single-valued relation as lists of at most one entry. */
final class SingleCursor extends FieldlessCursor {
  private final StoredRelation relation;
  private final Version reader;
  private int source;
  private int target = NONE;

  /** -1 before the entry, 0 on it, 1 after it. */
  private int at = -1;

  SingleCursor(StoredRelation relation, Version reader) {
    this.relation = relation;
    this.reader = reader;
  }

  @Override
  public void seek(int node) {
    seekFrom(node, Long.MIN_VALUE);
  }

  @Override
  public void seekFrom(int node, long key) {
    source = node;
    target = relation.targetOf(node, reader.version);
    at = target >= key ? -1 : 1;
  }

  @Override
  public void seekEnd(int node) {
    seekFrom(node, Long.MAX_VALUE);
  }

  @Override
  public void seekBelow(int node, long key) {
    seekFrom(node, key);
  }

  @Override
  public boolean next() {
    at = Math.min(at + 1, 1);
    return isOnEntry();
  }

  @Override
  public boolean previous() {
    at = Math.max(at - 1, -1);
    return isOnEntry();
  }

  @Override
  public int nextRun() {
    return next() ? 1 : 0;
  }

  @Override
  public int previousRun() {
    return previous() ? 1 : 0;
  }

  @Override
  public int neighbour() {
    return neighbour(0);
  }

  @Override
  public int neighbour(int i) {
    requireEntry(i);
    return target;
  }

  @Override
  public int edge() {
    return edge(0);
  }

  @Override
  public int edge(int i) {
    requireEntry(i);
    return source;
  }

  private boolean isOnEntry() {
    Version.requireLive(reader.version);
    return at == 0 && target != NONE;
  }

  private void requireEntry(int i) {
    if (!isOnEntry() || i != 0) {
      throw new IllegalStateException("The cursor has no such entry. Step to one first.");
    }
  }

  @Override
  IllegalArgumentException noFields() {
    return new IllegalArgumentException(relation + " has no inline fields.");
  }
}
