package org.kithdb.internal.catalog;

import static org.kithdb.ReadTx.NONE;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.store.Version;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

/**
 * The handle of a triple whose edges lie among the {@link SharedEdges}. If they move to a relation
 * of their own, it stands for that one from then on.
 */
public record RelationView(Catalog catalog, SharedEdges shared, long triple) implements Relation {
  /** One direction of a view. */
  public record Lists(RelationView view, boolean outward) implements Adjacency {
    /** The lists that it stands for, if the edges have moved by a commit. */
    public @Nullable StoredAdjacency moved(Catalog expected, long commit) {
      StoredRelation moved = view.moved(expected, commit);
      return moved == null ? null : outward ? moved.out() : moved.in();
    }

    @Override
    public NodeTable neighbours() {
      return outward ? view.target() : view.source();
    }

    @Override
    public int field(String name) {
      throw new SchemaException("%s has no inline field %s.".formatted(view, name));
    }
  }

  /** A property of a view. */
  public record Key(RelationView table, String name, StoredProperty shown) implements Property {
    /**
     * The property that holds its values in a commit. Read only the rows that it {@link #covers}.
     */
    public StoredProperty resolve(Catalog expected, long commit) {
      StoredRelation moved = table.moved(expected, commit);
      StoredProperty own = moved == null ? null : moved.findProperty(name, commit);
      return own != null ? own : shown.resolve(expected, commit);
    }

    /** Whether a row is one of the view's, and may have a value. */
    public boolean covers(int row, long commit, long version) {
      StoredRelation moved = table.moved(table.catalog(), commit);
      return moved == null ? table.exists(row, version) : moved.findProperty(name, commit) != null;
    }

    @Override
    public Type type() {
      return Type.ANY;
    }

    @Override
    public boolean isDerived() {
      return false;
    }

    @Override
    public String toString() {
      return table + "." + name;
    }
  }

  /** The relation that its edges have moved to by a commit, if they have. */
  public @Nullable StoredRelation moved(Catalog expected, long commit) {
    shared.requireIn(expected, commit);
    EdgeType type = shared.type(triple);
    type.requireIn(expected, commit);
    source().requireIn(expected, commit);
    target().requireIn(expected, commit);
    return source().findRelation(type.nameAt(commit), target(), commit);
  }

  public boolean exists(int edge, long version) {
    return shared.tripleOf(edge, version) == triple;
  }

  /** Reads every shared edge. */
  public int count(long version) {
    int count = 0;
    for (int edge = 0, limit = shared.rowLimit(version); edge < limit; edge++) {
      count += exists(edge, version) ? 1 : 0;
    }
    return count;
  }

  public int sourceOf(int edge, long version) {
    return exists(edge, version) ? Ids.row(shared.source(edge, version)) : NONE;
  }

  public int targetOf(int edge, long version) {
    return exists(edge, version) ? Ids.row(shared.target(edge, version)) : NONE;
  }

  public int findEdge(int from, int to, Version reader) {
    int[] found = {NONE};
    if (from >= 0 && to >= 0) {
      shared.visit(
          Ids.of(source().id, from),
          true,
          shared.type(triple),
          Ids.of(target().id, to),
          reader,
          (_, edge) -> found[0] = found[0] == NONE ? Ids.row(edge) : found[0]);
    }
    return found[0];
  }

  private StoredTable place() {
    StoredRelation moved = moved(catalog, catalog.horizon());
    return moved != null ? moved : shared;
  }

  @Override
  public int id() {
    return place().id;
  }

  @Override
  public String name() {
    return source() + "-" + type() + "-" + target();
  }

  @Override
  public List<Property> properties() {
    return place().properties().stream()
        .<Property>map(it -> new Key(this, it.name(), (StoredProperty) it))
        .toList();
  }

  @Override
  public Property property(String name) {
    return findProperty(name)
        .orElseThrow(() -> Names.unknown(this + " has no property " + name, properties()));
  }

  @Override
  public Optional<Property> findProperty(String name) {
    return place().findProperty(name).map(it -> new Key(this, name, (StoredProperty) it));
  }

  @Override
  public String type() {
    return shared.type(triple).name();
  }

  @Override
  public StoredNodes source() {
    return shared.sourceTable(triple);
  }

  @Override
  public StoredNodes target() {
    return shared.targetTable(triple);
  }

  @Override
  public boolean isSingle() {
    return false;
  }

  @Override
  public boolean isUndirected() {
    return false;
  }

  @Override
  public Adjacency out() {
    return new Lists(this, true);
  }

  @Override
  public Adjacency in() {
    return new Lists(this, false);
  }

  @Override
  public String toString() {
    return name();
  }
}
