package org.kithdb.internal.engine;

import java.util.function.Supplier;
import org.kithdb.EdgeCursor;

/** A cursor of an {@link OpenWriteTransaction}, which each replay opens and moves again. */
record JournaledCursor(JournaledCalls calls, Supplier<EdgeCursor> live) implements EdgeCursor {
  @Override
  public void seek(int node) {
    calls.tell(_ -> live.get().seek(node));
  }

  @Override
  public void seekFrom(int node, long key) {
    calls.tell(_ -> live.get().seekFrom(node, key));
  }

  @Override
  public void seekEnd(int node) {
    calls.tell(_ -> live.get().seekEnd(node));
  }

  @Override
  public void seekBelow(int node, long key) {
    calls.tell(_ -> live.get().seekBelow(node, key));
  }

  @Override
  public boolean next() {
    return calls.ask(_ -> live.get().next());
  }

  @Override
  public boolean previous() {
    return calls.ask(_ -> live.get().previous());
  }

  @Override
  public int neighbour() {
    return calls.ask(_ -> live.get().neighbour());
  }

  @Override
  public int neighbour(int i) {
    return calls.ask(_ -> live.get().neighbour(i));
  }

  @Override
  public int edge() {
    return calls.ask(_ -> live.get().edge());
  }

  @Override
  public int edge(int i) {
    return calls.ask(_ -> live.get().edge(i));
  }

  @Override
  public long key() {
    return calls.ask(_ -> live.get().key());
  }

  @Override
  public long key(int i) {
    return calls.ask(_ -> live.get().key(i));
  }

  @Override
  public int intField(int field) {
    return calls.ask(_ -> live.get().intField(field));
  }

  @Override
  public int intField(int field, int i) {
    return calls.ask(_ -> live.get().intField(field, i));
  }

  @Override
  public long longField(int field) {
    return calls.ask(_ -> live.get().longField(field));
  }

  @Override
  public long longField(int field, int i) {
    return calls.ask(_ -> live.get().longField(field, i));
  }

  @Override
  public int nextRun() {
    return calls.ask(_ -> live.get().nextRun());
  }

  @Override
  public int previousRun() {
    return calls.ask(_ -> live.get().previousRun());
  }
}
