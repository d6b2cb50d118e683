package org.kithdb.internal.catalog;

import static org.kithdb.ReadTx.NONE;

import java.util.List;
import org.kithdb.internal.store.Cells;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Relation;

/** A relation: a table of edges, and the lists that find them from either end. */
public abstract sealed class StoredRelation extends StoredTable implements Relation
    permits ManyValuedRelation, SingleValuedRelation {
  /** What identifies a relation. */
  record Name(String source, String type, String target) {
    @Override
    public String toString() {
      return source + "-" + type + "-" + target;
    }
  }

  /** Each edge's target row plus one, so that zero is no edge. */
  final Cells targets;

  private final Name name;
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
    catalog.relations.add(relation.name, relation);
    catalog.publish(relation);
    source.attach(relation);
    if (target != source) {
      target.attach(relation);
    }
    return relation;
  }

  StoredRelation(Catalog catalog, StoredNodes source, String type, StoredNodes target) {
    super(catalog);
    this.source = source;
    this.target = target;
    name = new Name(source.name(), type, target.name());
    targets = cells("targets", Cells.Width.INT);
  }

  public abstract Edges.Shape shape();

  /** What declares it, without its properties. */
  public final Edges declaration() {
    return new Edges(name.source(), name.type(), name.target(), shape(), List.of());
  }

  public abstract int sourceOf(int edge, long version);

  public final int targetOf(int edge, long version) {
    return targets.getInt(edge, version) - 1;
  }

  public abstract int findEdge(int from, int to, long version);

  @Override
  public final boolean exists(int edge, long version) {
    return targetOf(edge, version) != NONE;
  }

  /** Adds an edge, and returns its row. */
  public abstract int link(int from, int to);

  public abstract void unlink(int edge);

  /** The tasks, which may run side by side, that list the edges of a bulk load. */
  public abstract List<Runnable> listBuilders();

  abstract void checkLists(long version, Faults faults);

  /** Whether an edge's row is accounted for. */
  abstract boolean hasRow(int edge, long version);

  @Override
  public final void check(long version, Faults faults) {
    rows.check(this, version, faults);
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
    return name.toString();
  }

  @Override
  public final String type() {
    return name.type();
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
