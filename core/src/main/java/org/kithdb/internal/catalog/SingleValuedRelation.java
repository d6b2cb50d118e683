package org.kithdb.internal.catalog;

import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.List;
import org.kithdb.internal.list.EntryBuffer;
import org.kithdb.internal.list.ListBuilder;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Cells;
import org.kithdb.schema.Edges;

/**
 * At most one edge from each node. The edge has its source's row, so the column of targets is the
 * way out, and a list of sources for each target is the way in.
 */
public final class SingleValuedRelation extends StoredRelation {
  private final Cells count;

  /** For each row, twice its edge's generation, plus one once that edge is deleted. */
  private final Cells turns;

  private final SortedLists inLists;
  private final StoredAdjacency in;
  private final StoredAdjacency out;
  private final long[] entry = new long[1];

  SingleValuedRelation(Catalog catalog, StoredNodes source, String type, StoredNodes target) {
    super(catalog, source, type, target);
    count = cells("count", Cells.Width.LONG);
    turns = cells("turns", Cells.Width.INT);
    inLists = new SortedLists(store, storageName("in"), Integer.BYTES);
    in = StoredAdjacency.ofRelation(this, inLists, source);
    out = StoredAdjacency.ofRelation(this, null, target);
  }

  @Override
  public Edges.Shape shape() {
    return Edges.Shape.SINGLE;
  }

  @Override
  public long idOf(int row, long version) {
    return Ids.of(turns.getInt(row, version) >>> 1 & Ids.LAST_GENERATION, id, row);
  }

  @Override
  public long publicId(long ownId, long version) {
    return ownId;
  }

  @Override
  public int sourceOf(int edge, long version) {
    return exists(edge, version) ? edge : NONE;
  }

  @Override
  public int findEdge(int from, int to, long version) {
    return targetOf(from, version) == to && to != NONE ? from : NONE;
  }

  @Override
  public int count(long version) {
    return (int) count.getLong(0, version);
  }

  @Override
  public int rowLimit(long version) {
    return source().rowLimit(version);
  }

  @Override
  public void link(int edge, int from, int to) {
    assert edge == from && !exists(from, LATEST);
    int changes = turns.getInt(edge, LATEST);
    turns.set(edge, changes + (changes & 1));
    targets.set(from, to + 1);
    entry[0] = from;
    inLists.insert(to, entry);
    count.set(0, count(LATEST) + 1);
  }

  @Override
  public void unlink(int edge) {
    assert exists(edge, LATEST);
    entry[0] = edge;
    inLists.remove(targetOf(edge, LATEST), entry);
    targets.set(edge, 0);
    turns.set(edge, turns.getInt(edge, LATEST) | 1);
    count.set(0, count(LATEST) - 1);
  }

  /** Adds an edge in a bulk load. Returns false if its source already has one. */
  public boolean load(int from, int to) {
    return targets.loadIntIfZero(from, to + 1);
  }

  @Override
  public List<Runnable> listBuilders() {
    return List.of(this::build);
  }

  private void build() {
    for (StoredProperty property : properties(Long.MAX_VALUE)) {
      for (int edge = 0, limit = rowLimit(LATEST); edge < limit; edge++) {
        if (!exists(edge, LATEST) && !property.isNull(edge, LATEST)) {
          throw withoutEnds(edge);
        }
      }
    }
    EntryBuffer entries = entries(LATEST);
    ListBuilder.build(inLists, entries);
    count.set(0, entries.size());
  }

  private EntryBuffer entries(long version) {
    var entries = new EntryBuffer(inLists);
    long[] listed = new long[1];
    for (int edge = 0, limit = rowLimit(version); edge < limit; edge++) {
      int to = targetOf(edge, version);
      if (to != NONE) {
        listed[0] = edge;
        entries.add(to, listed);
      }
    }
    return entries;
  }

  @Override
  boolean hasRow(int edge, long version) {
    return true;
  }

  @Override
  void checkLists(long version, Faults faults) {
    faults.expectLists(this + ", incoming", inLists, entries(version), version);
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
