package org.kithdb.internal.index;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.store.Version;

/** Starts and stops the {@link Searcher}s of one open database. */
public final class Searchers implements AutoCloseable {
  private final Catalog catalog;
  private final SearchHost host;
  private final List<Searcher> running = new ArrayList<>();
  private boolean closed;

  public Searchers(Catalog catalog, SearchHost host) {
    this.catalog = catalog;
    this.host = host;
  }

  /** Comes before the first transaction. In a read-only database, each waits for its first use. */
  public void start() {
    catalog.provide(Searchers.class, this);
    if (host.readOnly()) {
      return;
    }
    List<StoredSearchIndex> indexes = catalog.elements(StoredSearchIndex.class, Long.MAX_VALUE);
    if (host.folder().filter(Files::exists).isPresent() && SearchIndexes.areAvailable()) {
      SearchIndexes.provider().deleteOthers(indexes, host);
    }
    indexes.forEach(this::startIfAvailable);
  }

  void startIfAvailable(StoredSearchIndex index) {
    if (SearchIndexes.areAvailable()) {
      Searcher _ = start(index);
    }
  }

  synchronized Searcher start(StoredSearchIndex index) {
    if (closed) {
      throw Version.refusal(Version.CLOSED);
    }
    Searcher searcher = index.searcher;
    if (searcher == null) {
      searcher = SearchIndexes.provider().start(index, host);
      index.searcher = searcher;
      running.removeIf(Searcher::hasEnded);
      running.add(searcher);
    }
    return searcher;
  }

  @Override
  public synchronized void close() {
    closed = true;
    running.forEach(Searcher::close);
  }
}
