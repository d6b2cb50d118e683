package org.kithdb.internal.catalog;

import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.List;
import org.kithdb.internal.list.EntryBuffer;
import org.kithdb.internal.list.ListBuilder;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.StoreCopy;
import org.kithdb.internal.store.Structure;
import org.kithdb.schema.Edges;

/**
 * At most one edge from each node. The edge has its source's row, so the column of targets is the
 * way out, and a list of sources for each target is the way in.
 */
public final class SingleValuedRelation extends StoredRelation {
  private static final int COUNT = 0;

  /** A copy has forgotten the turns of deleted edges below this row. */
  private static final int FORMER_LIMIT = 1;

  /** A turn later than any of those. */
  private static final int NEXT_TURN = 2;

  /** The numbers above. */
  private final Cells header;

  /** For each row, twice its edge's generation, plus one once that edge is deleted. */
  private final Cells turns;

  private final SortedLists inLists;
  private final StoredAdjacency in;
  private final StoredAdjacency out;
  private final long[] entry = new long[1];

  SingleValuedRelation(Catalog catalog, StoredNodes source, String type, StoredNodes target) {
    super(catalog, source, type, target);
    header = cells("count", Cells.Width.LONG);
    turns = cells("turns", Cells.Width.INT);
    inLists = new SortedLists(store, storageName("in"), Integer.BYTES);
    in = StoredAdjacency.ofRelation(this, inLists, source);
    out = StoredAdjacency.ofRelation(this, null, target);
    Structure ids = this::copyIds;
    header.belongTo(ids);
    turns.belongTo(ids);
  }

  private void copyIds(StoreCopy copy) {
    long version = copy.version();
    long formerLimit = header.getLong(FORMER_LIMIT, version);
    long nextTurn = header.getLong(NEXT_TURN, version);
    int end = turns.limit();
    for (int row = 0; (row = turns.nextNonZero(row, end, version)) < end; row++) {
      if (canForget(row, version)) {
        formerLimit = Math.max(formerLimit, row + 1L);
        nextTurn = Math.max(nextTurn, turns.getInt(row, version) + 1L);
      }
    }
    copy.keep(turns, row -> !canForget(row, version));
    Cells target = copy.target(header);
    target.set(COUNT, count(version));
    target.set(FORMER_LIMIT, formerLimit);
    target.set(NEXT_TURN, nextTurn);
  }

  private boolean canForget(int row, long version) {
    return !exists(row, version) && turns.getInt(row, version) >>> 1 < Ids.MIDDLE_GENERATION;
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
    return (int) header.getLong(COUNT, version);
  }

  @Override
  public int rowLimit(long version) {
    return source().rowLimit(version);
  }

  @Override
  public void link(int edge, int from, int to) {
    assert edge == from && !exists(from, LATEST);
    int changes = turns.getInt(edge, LATEST);
    if (changes == 0 && edge < header.getLong(FORMER_LIMIT, LATEST)) {
      changes = (int) header.getLong(NEXT_TURN, LATEST);
    }
    turns.set(edge, changes + (changes & 1));
    targets.set(from, to + 1);
    entry[0] = from;
    inLists.insert(to, entry);
    header.set(COUNT, count(LATEST) + 1);
  }

  @Override
  public void unlink(int edge) {
    assert exists(edge, LATEST);
    entry[0] = edge;
    inLists.remove(targetOf(edge, LATEST), entry);
    targets.set(edge, 0);
    turns.set(edge, turns.getInt(edge, LATEST) | 1);
    header.set(COUNT, count(LATEST) - 1);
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
    header.set(COUNT, entries.size());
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
