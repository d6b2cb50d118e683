package org.kithdb.internal.catalog;

import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.list.EntryBuffer;
import org.kithdb.internal.list.ListBuilder;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Cells;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Relation;

/**
 * A relation: a table of edges, and the lists that find them from either end.
 *
 * <pre>
 * shape        edge's row      out                      in
 * DIRECTED     its own         (target, edge) lists     (source, edge) lists
 * UNDIRECTED   its own         (other end, edge) lists, shared; a loop is listed once
 * SINGLE       its source's    the targets column       (source) lists
 * </pre>
 */
public final class StoredRelation extends StoredTable implements Relation {
  /** What identifies a relation. */
  record Name(String source, String type, String target) {
    @Override
    public String toString() {
      return source + "-" + type + "-" + target;
    }
  }

  public final Edges.Shape shape;

  private final Name name;
  private final StoredNodes source;
  private final StoredNodes target;

  /** Each end's row plus one, so that zero is no edge. */
  private final Cells sources;

  private final Cells targets;

  /** The number of single-valued edges, which take no rows of their own. */
  private final Cells singleCount;

  private final @Nullable SortedLists outLists;
  private final SortedLists inLists;
  private final StoredAdjacency out;
  private final StoredAdjacency in;
  private final long[] entry = new long[2];

  public StoredRelation(
      Catalog catalog, StoredNodes source, String type, StoredNodes target, Edges.Shape shape) {
    super(catalog);
    this.source = source;
    this.target = target;
    this.shape = shape;
    name = new Name(source.name(), type, target.name());
    sources = cells("sources", Cells.Width.INT);
    targets = cells("targets", Cells.Width.INT);
    singleCount = cells("count", Cells.Width.LONG);
    boolean single = shape == Edges.Shape.SINGLE;
    int[] widths = single ? new int[] {4} : new int[] {4, 4};
    inLists = new SortedLists(store, storageName("in"), widths);
    in = StoredAdjacency.ofRelation(catalog, this, inLists, source);
    if (shape == Edges.Shape.UNDIRECTED) {
      outLists = inLists;
      out = in;
    } else {
      outLists = single ? null : new SortedLists(store, storageName("out"), widths);
      out = StoredAdjacency.ofRelation(catalog, this, outLists, target);
    }
    catalog.relations.add(name, this);
    source.attach(this);
    if (target != source) {
      target.attach(this);
    }
  }

  /** What declares it, without its properties. */
  public Edges declaration() {
    return new Edges(name.source(), name.type(), name.target(), shape, List.of());
  }

  public int sourceOf(int edge, long version) {
    if (isSingle()) {
      return targetOf(edge, version) == NONE ? NONE : edge;
    }
    return sources.getInt(edge, version) - 1;
  }

  public int targetOf(int edge, long version) {
    return targets.getInt(edge, version) - 1;
  }

  public int findEdge(int from, int to, long version) {
    if (outLists == null) {
      return targetOf(from, version) == to && to != NONE ? from : NONE;
    }
    return (int) outLists.find(from, to, 1, NONE, version);
  }

  @Override
  public int count(long version) {
    return isSingle() ? (int) singleCount.getLong(0, version) : super.count(version);
  }

  @Override
  public int rowLimit(long version) {
    return isSingle() ? source.rowLimit(version) : super.rowLimit(version);
  }

  @Override
  public boolean exists(int edge, long version) {
    return targetOf(edge, version) != NONE;
  }

  /** Adds an edge, and returns its row. */
  public int link(int from, int to) {
    int edge = isSingle() ? from : rows.add();
    targets.set(edge, to + 1);
    inLists.insert(to, entry(from, edge));
    if (outLists == null) {
      singleCount.set(0, count(LATEST) + 1);
    } else {
      sources.set(edge, from + 1);
      if (!isListedOnce(from, to)) {
        outLists.insert(from, entry(to, edge));
      }
    }
    return edge;
  }

  public void unlink(int edge) {
    int from = sourceOf(edge, LATEST);
    int to = targetOf(edge, LATEST);
    targets.set(edge, 0);
    inLists.remove(to, entry(from, edge));
    if (outLists == null) {
      singleCount.set(0, count(LATEST) - 1);
    } else {
      sources.set(edge, 0);
      rows.delete(edge);
      if (!isListedOnce(from, to)) {
        outLists.remove(from, entry(to, edge));
      }
    }
  }

  /** Sets an edge's ends in a bulk load, leaving the lists to {@link #listBuilders}. */
  public void load(int edge, int from, int to) {
    sources.load(edge, from + 1);
    targets.load(edge, to + 1);
  }

  /** As {@link #load}, for a single-valued edge. Returns false if its source already has one. */
  public boolean loadSingle(int from, int to) {
    return targets.loadIntIfZero(from, to + 1);
  }

  /** The tasks, which may run side by side, that list the edges of a bulk load. */
  public List<Runnable> listBuilders() {
    SortedLists outgoing = outLists;
    Runnable incoming = () -> build(inLists, true, isUndirected());
    return outgoing == null || isUndirected()
        ? List.of(incoming)
        : List.of(incoming, () -> build(outgoing, false, true));
  }

  private void build(SortedLists lists, boolean atTargets, boolean atSources) {
    for (int edge = 0, limit = rowLimit(LATEST); edge < limit; edge++) {
      if (!exists(edge, LATEST) && (!isSingle() || hasProperties(edge))) {
        throw new IllegalStateException("Edge " + edge + " of " + this + " was given no ends.");
      }
    }
    EntryBuffer entries = entries(lists, atTargets, atSources, LATEST);
    ListBuilder.build(lists, entries);
    if (isSingle()) {
      singleCount.set(0, entries.size());
    }
  }

  private boolean hasProperties(int edge) {
    return !columns().isEmpty()
        && columns().stream().anyMatch(column -> !column.isNull(edge, LATEST));
  }

  /** What the lists at one end, or both, should hold. */
  private EntryBuffer entries(
      SortedLists lists, boolean atTargets, boolean atSources, long version) {
    var entries = new EntryBuffer(lists);
    long[] listed = new long[2];
    for (int edge = 0, limit = rowLimit(version); edge < limit; edge++) {
      int from = sourceOf(edge, version);
      int to = targetOf(edge, version);
      listed[1] = edge;
      if (to != NONE && atTargets) {
        listed[0] = from;
        entries.add(to, listed);
      }
      if (to != NONE && atSources && !isListedOnce(from, to)) {
        listed[0] = to;
        entries.add(from, listed);
      }
    }
    return entries;
  }

  @Override
  public void check(long version, Faults faults) {
    rows.check(this, version, faults);
    int edges = 0;
    for (int edge = 0; edge < targets.limit(); edge++) {
      if (exists(edge, version)) {
        edges++;
        if (!source.exists(sourceOf(edge, version), version)
            || !target.exists(targetOf(edge, version), version)
            || !(isSingle() || rows.exists(edge, version))) {
          faults.add(this, "edge " + edge + " is deleted, or has an end that is");
        }
      }
    }
    faults.expectEqual(this, "the number of edges", count(version), edges);
    EntryBuffer incoming = entries(inLists, true, isUndirected(), version);
    faults.expectLists(this + ", incoming", inLists, incoming, version);
    if (outLists != null && !isUndirected()) {
      faults.expectLists(
          this + ", outgoing", outLists, entries(outLists, false, true, version), version);
    }
  }

  private boolean isListedOnce(int from, int to) {
    return from == to && isUndirected();
  }

  private long[] entry(int neighbour, int edge) {
    entry[0] = neighbour;
    entry[1] = edge;
    return entry;
  }

  @Override
  public String name() {
    return name.toString();
  }

  @Override
  public String type() {
    return name.type();
  }

  @Override
  public StoredNodes source() {
    return source;
  }

  @Override
  public StoredNodes target() {
    return target;
  }

  @Override
  public boolean isSingle() {
    return shape == Edges.Shape.SINGLE;
  }

  @Override
  public boolean isUndirected() {
    return shape == Edges.Shape.UNDIRECTED;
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
