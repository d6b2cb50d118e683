package org.kithdb.internal.catalog;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;

/**
 * Anything that was declared. Its id, its place in the catalog, names it in the log and the store.
 */
public abstract class Element {
  public final int id;

  /** The commit that declared it. */
  public final long since;

  protected final Catalog catalog;
  protected final Store store;

  /** The last commit that has it. */
  private volatile long until = Long.MAX_VALUE;

  /** Null once its declaration has been rolled back. */
  private @Nullable Catalog owner;

  /** What must hear of changes to its rows. For the writer. */
  private Watcher[] watchers = {};

  protected Element(Catalog catalog) {
    this.catalog = catalog;
    store = catalog.store();
    owner = catalog;
    since = catalog.declaringCommit();
    id = catalog.register(this);
  }

  /** Whether a commit has it. */
  public final boolean existsAt(long commit) {
    return since <= commit && commit <= until;
  }

  /** Leaves it to the snapshots from before the declaring commit. */
  public void end() {
    until = catalog.declaringCommit() - 1;
    catalog.onRollback(() -> until = Long.MAX_VALUE);
  }

  /** Refuses a handle that came from elsewhere, whose addresses would mean nothing. */
  public final void requireIn(Catalog expected) {
    if (owner != expected) {
      throw new SchemaException(
          this
              + " is not of this database: it belongs to another, or its declaration was rolled"
              + " back. Get the handle from this database's schema.");
    }
  }

  public final Watcher[] watchers() {
    return watchers;
  }

  public final void watch(Watcher watcher) {
    Watcher[] before = watchers;
    watchers = Arrays.copyOf(before, before.length + 1);
    watchers[before.length] = watcher;
    catalog.onRollback(() -> watchers = before);
  }

  public final void unwatch(Watcher watcher) {
    Watcher[] before = watchers;
    watchers =
        Arrays.stream(before).filter(other -> !other.equals(watcher)).toArray(Watcher[]::new);
    catalog.onRollback(() -> watchers = before);
  }

  protected final String storageName(String part) {
    return id + "/" + part;
  }

  protected final Cells cells(String part, Cells.Width width) {
    return store.cells(storageName(part), width);
  }

  final void drop() {
    owner = null;
    store.dropCells(storageName(""));
    close();
  }

  /** Reports what is wrong with its data, as of a version. */
  public void check(long version, Faults faults) {}

  /** Releases what it holds outside the store. */
  protected void close() {}
}
