package org.kithdb.internal.tx;

import org.kithdb.EdgeCursor;
import org.kithdb.internal.store.Version;

/**
 * An open snapshot's cursor, which checks at every call that it may still read. A bare cursor would
 * finish its block, perhaps long after the database was closed and its files had changed.
 */
final class CheckedCursor implements EdgeCursor {
  private final EdgeCursor cursor;
  private final Version reader;

  CheckedCursor(EdgeCursor cursor, Version reader) {
    this.cursor = cursor;
    this.reader = reader;
  }

  @Override
  public void seek(int node) {
    live().seek(node);
  }

  @Override
  public void seekFrom(int node, long key) {
    live().seekFrom(node, key);
  }

  @Override
  public void seekEnd(int node) {
    live().seekEnd(node);
  }

  @Override
  public void seekBelow(int node, long key) {
    live().seekBelow(node, key);
  }

  @Override
  public boolean next() {
    return live().next();
  }

  @Override
  public boolean previous() {
    return live().previous();
  }

  @Override
  public int nextRun() {
    return live().nextRun();
  }

  @Override
  public int previousRun() {
    return live().previousRun();
  }

  @Override
  public int neighbour() {
    return live().neighbour();
  }

  @Override
  public int neighbour(int i) {
    return live().neighbour(i);
  }

  @Override
  public int edge() {
    return live().edge();
  }

  @Override
  public int edge(int i) {
    return live().edge(i);
  }

  @Override
  public long key() {
    return live().key();
  }

  @Override
  public long key(int i) {
    return live().key(i);
  }

  @Override
  public int intField(int field) {
    return live().intField(field);
  }

  @Override
  public int intField(int field, int i) {
    return live().intField(field, i);
  }

  @Override
  public long longField(int field) {
    return live().longField(field);
  }

  @Override
  public long longField(int field, int i) {
    return live().longField(field, i);
  }

  private EdgeCursor live() {
    Version.requireLive(reader.version);
    return cursor;
  }
}
