package org.kithdb.internal.derived;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.Set;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.IndexLookup;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.Watcher;

/** Finds a table's rows by one property, from when it is declared until it is dropped. */
public abstract class PropertyIndex extends Derivation implements Watcher, IndexLookup {
  final StoredProperty property;

  PropertyIndex(Catalog catalog, StoredProperty property) {
    super(catalog);
    this.property = property;
  }

  /** Comes last in a constructor, since readers may then find it. */
  final void start() {
    property.watch(this);
    property.table().watch(this);
    property.addIndex(this);
  }

  @Override
  public void end() {
    super.end();
    property.unwatch(this);
    property.table().unwatch(this);
  }

  /** Frees an ended index's entries, as any change would, so that older snapshots keep theirs. */
  public final void empty(Adjustments later) {
    for (int row = property.table().rowLimit(LATEST) - 1; row >= 0; row--) {
      before(row, later);
    }
  }

  @Override
  public final Set<StoredProperty> inputs() {
    return Set.of(property);
  }

  @Override
  public final String toString() {
    return "The index on " + property;
  }
}
