package org.kithdb.internal.index;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Declared;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Faults;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.store.Version;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Scope;
import org.kithdb.schema.SearchIndex;

/**
 * A declared full-text or vector index. The store holds nothing for it: its {@link Searcher} keeps
 * a cache, and learns from the {@link ChangeLog} where that is out of date.
 */
public final class StoredSearchIndex extends Element implements Declared {
  private static final long NOW = Long.MAX_VALUE;

  private final SearchIndex index;
  private final List<Coverage> coverages;
  private final Documents latest;
  private final ChangeLog changes = new ChangeLog();

  /** Set before the first change that it must hear of. */
  volatile @Nullable Searcher searcher;

  StoredSearchIndex(Catalog catalog, SearchIndex index) {
    super(catalog, index.name());
    this.index = index;
    List<String> anyProperty = List.of(index.properties().getFirst());
    coverages =
        index.labels().stream()
            .map(
                label ->
                    new Coverage(catalog, new Scope(index.onEdges(), label, anyProperty), null))
            .toList();
    latest = documents(new Version(Version.LATEST), NOW);
    catalog.structureChanged();
  }

  @Override
  public SearchIndex declaration() {
    return index;
  }

  public ChangeLog changes() {
    return changes;
  }

  public Documents documents(Version reader, long commit) {
    return new Documents(coverages, index.properties(), reader, commit);
  }

  /** Throws if the module is missing. */
  public Searcher searcher() {
    Searcher started = searcher;
    if (started != null) {
      return started;
    }
    Searchers searchers = catalog.service(Searchers.class);
    if (searchers == null) {
      throw new IllegalStateException("A bulk load cannot be searched. Commit it, and open it.");
    }
    return searchers.start(this);
  }

  /** Hears of a row or a property's value, both before and after it changes. */
  void note(Element changing, int row) {
    if (searcher == null || (changing instanceof StoredProperty property && !reads(property))) {
      return;
    }
    StoredTable table =
        changing instanceof StoredProperty property ? property.table() : (StoredTable) changing;
    if (hasValue(table, row) && latest.includes(table, row)) {
      changes.add(catalog.declaringCommit(), store.transactionStart(), Ids.of(table.id, row));
    }
  }

  private boolean reads(StoredProperty property) {
    String name = property.nameAt(NOW);
    return property.role == StoredProperty.Role.LABEL
        ? name.equals(NodeTable.UNLABELLED) || index.labels().contains(name)
        : index.properties().contains(name);
  }

  private boolean hasValue(StoredTable table, int row) {
    for (String name : index.properties()) {
      StoredProperty property = table.findProperty(name, NOW);
      if (property != null && !property.isNull(row, Version.LATEST)) {
        return true;
      }
    }
    return false;
  }

  /** Without the module, nothing reads the cache. */
  public void check(Version reader, Faults faults) {
    if (SearchIndexes.areAvailable()) {
      searcher().check(documents(reader, faults.commit), problem -> faults.add(this, problem));
    }
  }
}
