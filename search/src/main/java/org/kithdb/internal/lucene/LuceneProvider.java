package org.kithdb.internal.lucene;

import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.analysis.Analyzer;
import org.kithdb.internal.index.SearchHost;
import org.kithdb.internal.index.SearchProvider;
import org.kithdb.internal.index.Searcher;
import org.kithdb.internal.index.StoredSearchIndex;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.SearchIndex;

/** The module's entry. */
public final class LuceneProvider implements SearchProvider {
  /**
   * It would tell every user about a JVM option. A logger keeps its level only while it is held.
   */
  private static final Logger VECTORIZATION =
      Logger.getLogger("org.apache.lucene.internal.vectorization");

  static {
    VECTORIZATION.setLevel(Level.SEVERE);
  }

  @Override
  public List<AnalyzerInfo> analyzers() {
    return Analyzers.describe();
  }

  @Override
  public void validate(SearchIndex index) {
    if (index instanceof FullTextIndex text) {
      Analyzer _ = Analyzers.named(text.analyzer());
    }
  }

  @Override
  public Searcher start(StoredSearchIndex index, SearchHost host) {
    return new LuceneSearcher(index, host);
  }

  @Override
  public void deleteOthers(List<StoredSearchIndex> kept, SearchHost host) {
    host.folder().ifPresent(folder -> CacheFolder.deleteOthers(folder, kept));
  }
}
