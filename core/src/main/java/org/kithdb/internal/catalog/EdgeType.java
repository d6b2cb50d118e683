package org.kithdb.internal.catalog;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

/** A type that some of the {@link SharedEdges} have, or had. */
public final class EdgeType extends Element {
  /** Adds a type whose name is free, and the table of shared edges if it is the first. */
  public static EdgeType create(Catalog catalog, String name) {
    if (catalog.sharedEdges(Long.MAX_VALUE) == null) {
      SharedEdges.create(catalog);
    }
    var type = new EdgeType(catalog, name);
    catalog.edgeTypes.add(type);
    catalog.namesChanged();
    return type;
  }

  private EdgeType(Catalog catalog, String name) {
    super(catalog, name);
  }

  public void rename(String name) {
    setName(name);
    catalog.edgeTypes.add(this);
  }

  /** Ends a type that no edge has. */
  public void drop() {
    assert count(LATEST) == 0;
    requireNonNull(catalog.sharedEdges(Long.MAX_VALUE)).forgetTriples(this, _ -> true);
    end();
  }

  /** The number of shared edges that have it. */
  public int count(long version) {
    return catalog.counts.getInt(id, version);
  }

  void adjustCount(int change) {
    catalog.counts.set(id, count(LATEST) + change);
  }
}
