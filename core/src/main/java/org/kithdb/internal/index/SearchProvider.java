package org.kithdb.internal.index;

import java.util.List;
import org.kithdb.schema.SearchIndex;

/** How the engine finds the search module, through {@link java.util.ServiceLoader}. */
public interface SearchProvider {
  /** What a full-text index can name as its analyzer. */
  record AnalyzerInfo(String name, String description, List<String> stopWords) {}

  List<AnalyzerInfo> analyzers();

  /** Throws a {@link org.kithdb.error.SchemaException} if it could not build an index. */
  void validate(SearchIndex index);

  /** Starts to build or to verify an index's cache, in the background. */
  Searcher start(StoredSearchIndex index, SearchHost host);

  /** Deletes the cached files of all indexes but these. */
  void deleteOthers(List<StoredSearchIndex> kept, SearchHost host);
}
