package org.kithdb.internal.engine;

import org.kithdb.EdgeCursor;

/** A cursor of an {@link OpenWriteTransaction}. */
record GuardedCursor(WriteGuard guard, EdgeCursor cursor) implements EdgeCursor {
  @Override
  public void seek(int node) {
    guard.run(() -> cursor.seek(node));
  }

  @Override
  public void seekFrom(int node, long key) {
    guard.run(() -> cursor.seekFrom(node, key));
  }

  @Override
  public void seekEnd(int node) {
    guard.run(() -> cursor.seekEnd(node));
  }

  @Override
  public void seekBelow(int node, long key) {
    guard.run(() -> cursor.seekBelow(node, key));
  }

  @Override
  public boolean next() {
    return guard.call(cursor::next);
  }

  @Override
  public boolean previous() {
    return guard.call(cursor::previous);
  }

  @Override
  public int neighbour() {
    return guard.call(cursor::neighbour);
  }

  @Override
  public int neighbour(int i) {
    return guard.call(() -> cursor.neighbour(i));
  }

  @Override
  public int edge() {
    return guard.call(cursor::edge);
  }

  @Override
  public int edge(int i) {
    return guard.call(() -> cursor.edge(i));
  }

  @Override
  public long key() {
    return guard.call(cursor::key);
  }

  @Override
  public long key(int i) {
    return guard.call(() -> cursor.key(i));
  }

  @Override
  public int intField(int field) {
    return guard.call(() -> cursor.intField(field));
  }

  @Override
  public int intField(int field, int i) {
    return guard.call(() -> cursor.intField(field, i));
  }

  @Override
  public long longField(int field) {
    return guard.call(() -> cursor.longField(field));
  }

  @Override
  public long longField(int field, int i) {
    return guard.call(() -> cursor.longField(field, i));
  }

  @Override
  public int nextRun() {
    return guard.call(cursor::nextRun);
  }

  @Override
  public int previousRun() {
    return guard.call(cursor::previousRun);
  }
}
