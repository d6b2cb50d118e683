package org.kithdb.internal.lucene;

import org.apache.lucene.index.FieldInvertState;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;

/**
 * Lucene's BM25, with the same scores. Its norms also keep each field's exact length, so that
 * {@link LiveStatistics} can leave a document out of the average.
 *
 * <pre>
 * 39        32 31        0
 * +-----------+-----------+
 * | BM25 norm | length    |
 * +-----------+-----------+
 * </pre>
 *
 * A greater norm still never scores higher, which Lucene relies on to skip documents.
 */
final class ExactLengthBm25 extends Similarity {
  private static final Similarity BM25 = new BM25Similarity();

  static int length(long norm) {
    return (int) norm;
  }

  @Override
  public long computeNorm(FieldInvertState state) {
    return (BM25.computeNorm(state) & 0xFF) << Integer.SIZE | state.getLength();
  }

  @Override
  public SimScorer scorer(float boost, CollectionStatistics collection, TermStatistics... terms) {
    SimScorer bm25 = BM25.scorer(boost, collection, terms);
    return new SimScorer() {
      @Override
      public float score(float frequency, long norm) {
        return bm25.score(frequency, (byte) (norm >>> Integer.SIZE));
      }
    };
  }
}
