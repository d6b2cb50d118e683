package org.kithdb.internal.catalog;

import java.util.List;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.schema.Edges;

/** Edges within one table. A node has one list for both ends, in which a loop comes once. */
final class UndirectedRelation extends ManyValuedRelation {
  private final SortedLists lists;
  private final StoredAdjacency both;

  UndirectedRelation(Catalog catalog, StoredNodes nodes, String type) {
    super(catalog, nodes, type, nodes);
    lists = newLists("in");
    both = StoredAdjacency.ofRelation(this, lists, nodes);
  }

  @Override
  public Edges.Shape shape() {
    return Edges.Shape.UNDIRECTED;
  }

  @Override
  SortedLists outLists() {
    return lists;
  }

  @Override
  SortedLists inLists() {
    return lists;
  }

  @Override
  boolean isListedAtSource(int from, int to) {
    return from != to;
  }

  @Override
  public List<Runnable> listBuilders() {
    return List.of(() -> build(lists, true, true));
  }

  @Override
  void checkLists(long version, Faults faults) {
    faults.expectLists(this + ", incoming", lists, entries(lists, true, true, version), version);
  }

  @Override
  public StoredAdjacency out() {
    return both;
  }

  @Override
  public StoredAdjacency in() {
    return both;
  }
}
