package org.kithdb.internal.catalog;

import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import org.kithdb.internal.list.EntryBuffer;
import org.kithdb.internal.list.ListBuilder;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Cells;

/** Edges with rows of their own, and lists of (neighbour, edge) entries at both ends. */
public abstract sealed class ManyValuedRelation extends StoredRelation
    permits DirectedRelation, UndirectedRelation {
  private static final int EDGE_COLUMN = 1;

  /** Each edge's source row plus one. */
  private final Cells sources;

  /** For an edge that came from the {@link SharedEdges}: the public id that it had, plus one. */
  private final Cells formerIds;

  private final long[] entry = new long[2];

  ManyValuedRelation(Catalog catalog, StoredNodes source, String type, StoredNodes target) {
    super(catalog, source, type, target);
    sources = cells("sources", Cells.Width.INT);
    formerIds = cells("formerIds", Cells.Width.LONG);
    formerIds.belongTo(copy -> copy.keep(formerIds, edge -> exists(edge, copy.version())));
  }

  final void setFormerId(int edge, long publicId) {
    formerIds.set(edge, publicId + 1);
  }

  @Override
  public final long publicId(long ownId, long version) {
    long former = formerIds.getLong(Ids.row(ownId), version) - 1;
    return former != Ids.NULL ? former : super.publicId(ownId, version);
  }

  final SortedLists newLists(String part) {
    return new SortedLists(store, storageName(part), Integer.BYTES, Integer.BYTES);
  }

  abstract SortedLists outLists();

  abstract SortedLists inLists();

  /** Whether an edge has an entry at its source, apart from the one at its target. */
  abstract boolean isListedAtSource(int from, int to);

  @Override
  public final int sourceOf(int edge, long version) {
    return sources.getInt(edge, version) - 1;
  }

  /** As {@link #gatherTargets}. */
  public final void gatherSources(long[] edges, int count, long[] into, long version) {
    gatherEnds(sources, source(), edges, count, into, version);
  }

  @Override
  public final int findEdge(int from, int to, long version) {
    return (int) outLists().find(from, to, EDGE_COLUMN, NONE, version);
  }

  @Override
  public final void link(int edge, int from, int to) {
    rows.take(edge);
    formerIds.set(edge, 0);
    targets.set(edge, to + 1);
    sources.set(edge, from + 1);
    inLists().insert(to, entry(from, edge));
    if (isListedAtSource(from, to)) {
      outLists().insert(from, entry(to, edge));
    }
  }

  @Override
  public final void unlink(int edge) {
    assert exists(edge, LATEST);
    int from = sourceOf(edge, LATEST);
    int to = targetOf(edge, LATEST);
    targets.set(edge, 0);
    sources.set(edge, 0);
    rows.delete(edge);
    inLists().remove(to, entry(from, edge));
    if (isListedAtSource(from, to)) {
      outLists().remove(from, entry(to, edge));
    }
  }

  /** Sets an edge's ends in a bulk load, leaving the lists to {@link #listBuilders}. */
  public final void load(int edge, int from, int to) {
    sources.load(edge, from + 1);
    targets.load(edge, to + 1);
  }

  final void build(SortedLists lists, boolean atTargets, boolean atSources) {
    for (int edge = 0, limit = rowLimit(LATEST); edge < limit; edge++) {
      if (!exists(edge, LATEST)) {
        throw withoutEnds(edge);
      }
    }
    ListBuilder.build(lists, entries(lists, atTargets, atSources, LATEST));
  }

  /** What the lists at one end, or both, should hold. */
  final EntryBuffer entries(SortedLists lists, boolean atTargets, boolean atSources, long version) {
    var entries = new EntryBuffer(lists);
    long[] listed = new long[2];
    for (int edge = 0, limit = rowLimit(version); edge < limit; edge++) {
      int from = sourceOf(edge, version);
      int to = targetOf(edge, version);
      listed[EDGE_COLUMN] = edge;
      if (to != NONE && atTargets) {
        listed[0] = from;
        entries.add(to, listed);
      }
      if (to != NONE && atSources && isListedAtSource(from, to)) {
        listed[0] = to;
        entries.add(from, listed);
      }
    }
    return entries;
  }

  @Override
  final boolean hasRow(int edge, long version) {
    return rows.exists(edge, version);
  }

  private long[] entry(int neighbour, int edge) {
    entry[0] = neighbour;
    entry[EDGE_COLUMN] = edge;
    return entry;
  }
}
