package org.kithdb.internal.index;

import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.schema.SearchIndex;

/** Adds and finds a catalog's full-text and vector indexes, and the module that serves them. */
public final class SearchIndexes {
  private static final long NOW = Long.MAX_VALUE;

  /** Loaded only by a database that has such an index. */
  private static final class Installed {
    static final Optional<SearchProvider> PROVIDER =
        ServiceLoader.load(SearchProvider.class, SearchIndexes.class.getClassLoader()).findFirst();
  }

  private SearchIndexes() {}

  public static boolean areAvailable() {
    return Installed.PROVIDER.isPresent();
  }

  /** Throws if the module is missing. */
  public static SearchProvider provider() {
    return Installed.PROVIDER.orElseThrow(
        () ->
            new SchemaException(
                "Full-text and vector indexes need a module that is not on the class path. Add the"
                    + " dependency org.kithdb:kith-search."));
  }

  /** Adds an index, unless there is an equal one. It needs no module. */
  public static void add(Catalog catalog, SearchIndex index) {
    StoredSearchIndex known = find(catalog, index.name(), NOW);
    if (known != null && known.declaration().equals(index)) {
      return;
    }
    Identifiers.requireValid(index.name());
    index.labels().forEach(Identifiers::requireValid);
    index.properties().forEach(Identifiers::requireValid);
    Rules.requireFree(catalog, index.name());
    var stored = new StoredSearchIndex(catalog, index);
    Searchers searchers = catalog.service(Searchers.class);
    if (searchers != null) {
      searchers.startIfAvailable(stored);
    }
  }

  public static @Nullable StoredSearchIndex find(Catalog catalog, String name, long commit) {
    return catalog.elements(StoredSearchIndex.class, commit).stream()
        .filter(index -> index.declaration().name().equals(name))
        .findFirst()
        .orElse(null);
  }
}
