package org.kithdb.internal.catalog;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;

/**
 * Anything in a {@link Catalog}. Its id names it in the log and the store, and is never given to
 * another.
 */
public abstract class Element {
  private record Name(String text, long since, @Nullable Name earlier) {}

  public final int id;

  /** The commit that made it. */
  public final long since;

  protected final Catalog catalog;
  protected final Store store;

  /** The last commit that has it. */
  private volatile long until = Long.MAX_VALUE;

  /** Null once it has ended or been rolled back, so that one comparison vouches for a handle. */
  private @Nullable Catalog owner;

  private volatile Name name;

  /** What must hear of changes to its rows. For the writer. */
  private Watcher[] watchers = {};

  protected Element(Catalog catalog, String name) {
    this.catalog = catalog;
    store = catalog.store();
    owner = catalog;
    since = catalog.declaringCommit();
    this.name = new Name(name, since, null);
    id = catalog.register(this);
  }

  /** Whether a commit has it. */
  public final boolean existsAt(long commit) {
    return since <= commit && commit <= until;
  }

  /** Its name as of a commit. */
  public final String nameAt(long commit) {
    Name found = name;
    while (found.since() > commit && found.earlier() != null) {
      found = found.earlier();
    }
    return found.text();
  }

  /** The newest commit that has it, of those that the calling thread may know. */
  protected final long lastKnownCommit() {
    return Math.min(catalog.horizon(), until);
  }

  /** The name that the calling thread may know it by. */
  public String name() {
    Name latest = name;
    return latest.earlier() == null ? latest.text() : nameAt(catalog.horizon());
  }

  /** Changes its name from the declaring commit on. The caller files it under the new one. */
  protected final void setName(String text) {
    Name before = name;
    name = new Name(text, catalog.declaringCommit(), before);
    catalog.onRollback(() -> name = before);
    catalog.structureChanged();
  }

  /**
   * Leaves it to the snapshots from before the declaring commit, and frees its storage after them.
   */
  public void end() {
    retireStorage();
    until = catalog.declaringCommit() - 1;
    owner = null;
    catalog.onRollback(
        () -> {
          until = Long.MAX_VALUE;
          owner = catalog;
        });
    catalog.structureChanged();
  }

  /** Whether it is in force in a catalog's latest state. */
  public final boolean isIn(Catalog expected) {
    return owner == expected;
  }

  /** Whether another element is of the same database. */
  public final boolean isBeside(Element other) {
    return catalog == other.catalog;
  }

  /** Refuses a handle that a commit of this catalog does not have. */
  public final void requireIn(Catalog expected, long commit) {
    if (owner != expected && (catalog != expected || commit > until)) {
      throw new SchemaException(
          this
              + " is not of this database: it belongs to another, was dropped, or its declaration"
              + " was rolled back. Get the handle from this database's schema.");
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

  /** Frees its arrays and all that they refer to, once older readers have gone. */
  public final void retireStorage() {
    store.retire(storageName(""));
  }

  /** Takes it back, with its arrays, because the transaction that made it is rolled back. */
  final void discard() {
    until = -1;
    owner = null;
    store.dropCells(storageName(""));
  }

  /** Reports what is wrong with its data, as of a version. */
  public void check(long version, Faults faults) {}

  @Override
  public String toString() {
    return name();
  }
}
