package org.kithdb.internal.lucene;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * A searcher whose statistics leave out deleted and hidden documents, which Lucene counts until a
 * merge. So a score depends on the snapshot alone, and not on how far the indexer has come.
 */
final class LiveStatistics extends IndexSearcher {
  private final Map<String, CollectionStatistics> fields = new ConcurrentHashMap<>();

  LiveStatistics(IndexReader reader) {
    super(reader);
    setSimilarity(new ExactLengthBm25());
    setQueryCache(null);
  }

  @Override
  public TermStatistics termStatistics(Term term, int docFreq, long totalTermFreq)
      throws IOException {
    int live = getIndexReader().docFreq(term);
    for (LeafReaderContext leaf : leafContexts) {
      Bits liveDocs = leaf.reader().getLiveDocs();
      PostingsEnum docs = liveDocs == null ? null : leaf.reader().postings(term, PostingsEnum.NONE);
      while (docs != null && docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
        live -= requireNonNull(liveDocs).get(docs.docID()) ? 0 : 1;
      }
    }
    // Lucene takes no zero. A term that has no live document scores none.
    live = Math.max(live, 1);
    return new TermStatistics(term.bytes(), live, Math.max(live, totalTermFreq));
  }

  @Override
  public @Nullable CollectionStatistics collectionStatistics(String field) throws IOException {
    CollectionStatistics known = fields.get(field);
    CollectionStatistics all = known != null ? null : super.collectionStatistics(field);
    if (all != null) {
      known = withoutDead(all);
      fields.put(field, known);
    }
    return known;
  }

  private CollectionStatistics withoutDead(CollectionStatistics all) throws IOException {
    long documents = all.docCount();
    long words = all.sumTotalTermFreq();
    for (LeafReaderContext leaf : leafContexts) {
      Bits liveDocs = leaf.reader().getLiveDocs();
      NumericDocValues norms = leaf.reader().getNormValues(all.field());
      for (int doc = 0; liveDocs != null && norms != null && doc < liveDocs.length(); doc++) {
        if (!liveDocs.get(doc) && norms.advanceExact(doc) && norms.longValue() != 0) {
          documents--;
          words -= ExactLengthBm25.length(norms.longValue());
        }
      }
    }
    // BM25 does not read the last number.
    return documents == 0
        ? all
        : new CollectionStatistics(all.field(), all.maxDoc(), documents, words, documents);
  }
}
