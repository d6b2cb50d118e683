package org.kithdb.internal.derived;

import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.Set;
import org.agrona.collections.IntArrayList;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.Watcher;
import org.kithdb.internal.heap.IntArray;
import org.kithdb.internal.list.ListCursor;
import org.kithdb.internal.store.Version;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Relation;

/**
 * Keeps a {@link DerivedRoot}: linking or unlinking a node moves its whole subtree to another root.
 */
final class RootDerivation extends PropertyDerivation {
  private static final int UNKNOWN = -1;
  private static final int ON_PATH = -2;

  private final StoredRelation parent;

  static RootDerivation declare(Catalog catalog, SchemaView schema, DerivedRoot declared) {
    Relation parent = schema.relation(declared.label(), declared.parentType(), declared.label());
    if (!parent.isSingle()) {
      throw new SchemaException(
          "Only a single-valued relation has roots, and " + parent + " is not.");
    }
    return new RootDerivation(catalog, declared, (StoredRelation) parent);
  }

  private RootDerivation(Catalog catalog, DerivedRoot declared, StoredRelation parent) {
    super(catalog, parent.source(), declared.property(), declared);
    this.parent = parent;
    follow(parent.source(), new NewNodes());
    follow(parent, new Links());
  }

  /** Makes a new node its own root. */
  private final class NewNodes implements Watcher {
    @Override
    public void before(int node, Adjustments later) {}

    @Override
    public void after(int node, Adjustments later) {
      later.add(property, node, node);
    }
  }

  private final class Links implements Watcher {
    private final ListCursor children = parent.in().cursor(new Version(LATEST));
    private final IntArrayList unvisited = new IntArrayList();

    @Override
    public void admit(int child, int newParent) {
      if (rootOf(newParent) == child) {
        throw cycle(child);
      }
    }

    @Override
    public void before(int child, Adjustments later) {
      moveSubtree(child, child, later);
    }

    @Override
    public void after(int child, Adjustments later) {
      moveSubtree(child, rootOf(parent.targetOf(child, LATEST)), later);
    }

    private void moveSubtree(int top, int root, Adjustments later) {
      int shift = root - rootOf(top);
      unvisited.clear();
      for (unvisited.pushInt(top); !unvisited.isEmpty(); ) {
        int node = unvisited.popInt();
        later.add(property, node, shift);
        for (children.seek(node); children.next(); ) {
          unvisited.pushInt(children.neighbour());
        }
      }
    }

    private int rootOf(int node) {
      return property.cells().getInt(node, LATEST);
    }
  }

  @Override
  void compute(IntArray roots, long version) {
    for (int node = 0; node < roots.length(); node++) {
      roots.set(node, UNKNOWN);
    }
    var path = new IntArrayList();
    for (int start = 0; start < roots.length(); start++) {
      int node = start;
      while (roots.get(node) == UNKNOWN && parent.targetOf(node, version) != NONE) {
        roots.set(node, ON_PATH);
        path.pushInt(node);
        node = parent.targetOf(node, version);
      }
      if (roots.get(node) == ON_PATH) {
        throw cycle(node);
      }
      if (roots.get(node) == UNKNOWN) {
        roots.set(node, parent.source().exists(node, version) ? node : 0);
      }
      while (!path.isEmpty()) {
        roots.set(path.popInt(), roots.get(node));
      }
    }
  }

  private ConstraintException cycle(int node) {
    return new ConstraintException(
        "%s would be its own ancestor by %s, and %s needs trees. Remove an edge of that cycle."
            .formatted(parent.source().describe(node), parent.type(), property));
  }

  @Override
  public Set<StoredProperty> inputs() {
    return Set.of();
  }
}
