package org.kithdb.internal.catalog;

import java.util.List;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.schema.Edges;

/** Edges that their source lists as outgoing, and their target as incoming. */
final class DirectedRelation extends ManyValuedRelation {
  private final SortedLists inLists;
  private final SortedLists outLists;
  private final StoredAdjacency in;
  private final StoredAdjacency out;

  DirectedRelation(Catalog catalog, StoredNodes source, String type, StoredNodes target) {
    super(catalog, source, type, target);
    inLists = newLists("in");
    outLists = newLists("out");
    in = StoredAdjacency.ofRelation(this, inLists, source);
    out = StoredAdjacency.ofRelation(this, outLists, target);
  }

  @Override
  public Edges.Shape shape() {
    return Edges.Shape.DIRECTED;
  }

  @Override
  SortedLists outLists() {
    return outLists;
  }

  @Override
  SortedLists inLists() {
    return inLists;
  }

  @Override
  boolean isListedAtSource(int from, int to) {
    return true;
  }

  @Override
  public List<Runnable> listBuilders() {
    return List.of(() -> build(inLists, true, false), () -> build(outLists, false, true));
  }

  @Override
  void checkLists(long version, Faults faults) {
    faults.expectLists(
        this + ", incoming", inLists, entries(inLists, true, false, version), version);
    faults.expectLists(
        this + ", outgoing", outLists, entries(outLists, false, true, version), version);
  }

  @Override
  public StoredAdjacency out() {
    return out;
  }

  @Override
  public StoredAdjacency in() {
    return in;
  }
}
