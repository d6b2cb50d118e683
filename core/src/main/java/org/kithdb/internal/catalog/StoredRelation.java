package org.kithdb.internal.catalog;

import static org.kithdb.ReadTx.NONE;

import java.util.List;
import org.kithdb.internal.store.Cells;
import org.kithdb.schema.Column;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Relation;

/**
 * A relation: the table of one triple's edges, and the lists that find them from either end. As an
 * element, it is named for its type.
 */
public abstract sealed class StoredRelation extends StoredTable implements Relation
    permits ManyValuedRelation, SingleValuedRelation {
  /** Each edge's target row plus one, so that zero is no edge. */
  final Cells targets;

  private final StoredNodes source;
  private final StoredNodes target;

  /** Adds a relation to the catalog. */
  public static StoredRelation create(
      Catalog catalog, StoredNodes source, String type, StoredNodes target, Edges.Shape shape) {
    StoredRelation relation =
        switch (shape) {
          case DIRECTED -> new DirectedRelation(catalog, source, type, target);
          case UNDIRECTED -> new UndirectedRelation(catalog, source, type);
          case SINGLE -> new SingleValuedRelation(catalog, source, type, target);
        };
    catalog.relations.add(relation);
    catalog.publish(relation);
    source.attach(relation);
    if (target != source) {
      target.attach(relation);
    }
    return relation;
  }

  StoredRelation(Catalog catalog, StoredNodes source, String type, StoredNodes target) {
    super(catalog, type);
    this.source = source;
    this.target = target;
    targets = cells("targets", Cells.Width.INT);
  }

  public abstract Edges.Shape shape();

  /** Renames its type. */
  public final void rename(String type) {
    setName(type);
    catalog.relations.add(this);
  }

  /** What would declare it, as of a commit. */
  public final Edges declaration(long commit) {
    List<Column> columns = StoredNodes.plainColumns(properties(commit), commit);
    return new Edges(
        source.nameAt(commit), nameAt(commit), target.nameAt(commit), shape(), columns);
  }

  public abstract int sourceOf(int edge, long version);

  public final int targetOf(int edge, long version) {
    return targets.getInt(edge, version) - 1;
  }

  /** Writes the ids of many edges' targets, with {@link Ids#NULL} for a row that has no edge. */
  public final void gatherTargets(long[] edges, int count, long[] into, long version) {
    gatherEnds(targets, target, edges, count, into, version);
  }

  static void gatherEnds(
      Cells ends, StoredNodes table, long[] edges, int count, long[] into, long version) {
    ends.gather(edges, count, into, version);
    long tag = Ids.of(table.id, 0);
    for (int i = 0; i < count; i++) {
      // Minus one has every bit, and so stays the null id.
      into[i] = tag | (into[i] - 1);
    }
  }

  public abstract int findEdge(int from, int to, long version);

  @Override
  public final boolean exists(int edge, long version) {
    return targetOf(edge, version) != NONE;
  }

  /** Adds an edge in a free row. */
  public abstract void link(int edge, int from, int to);

  public abstract void unlink(int edge);

  /** The tasks, which may run side by side, that list the edges of a bulk load. */
  public abstract List<Runnable> listBuilders();

  abstract void checkLists(long version, Faults faults);

  /** Whether an edge's row is accounted for. */
  abstract boolean hasRow(int edge, long version);

  @Override
  public final void check(long version, Faults faults) {
    checkRows(version, faults);
    int edges = 0;
    for (int edge = 0; edge < targets.limit(); edge++) {
      if (exists(edge, version)) {
        edges++;
        if (!source.exists(sourceOf(edge, version), version)
            || !target.exists(targetOf(edge, version), version)
            || !hasRow(edge, version)) {
          faults.add(this, "edge " + edge + " is deleted, or has an end that is");
        }
      }
    }
    faults.expectEqual(this, "the number of edges", count(version), edges);
    checkLists(version, faults);
  }

  final IllegalStateException withoutEnds(int edge) {
    return new IllegalStateException("Edge " + edge + " of " + this + " was given no ends.");
  }

  @Override
  public final String name() {
    return source + "-" + type() + "-" + target;
  }

  @Override
  public final String type() {
    return super.name();
  }

  @Override
  public final StoredNodes source() {
    return source;
  }

  @Override
  public final StoredNodes target() {
    return target;
  }

  @Override
  public final boolean isSingle() {
    return this instanceof SingleValuedRelation;
  }

  @Override
  public final boolean isUndirected() {
    return this instanceof UndirectedRelation;
  }

  @Override
  public abstract StoredAdjacency out();

  @Override
  public abstract StoredAdjacency in();
}
