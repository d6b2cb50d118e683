package org.kithdb.internal.lucene;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.index.Documents;

/** A segment in which the documents of some places count as deleted. */
final class MaskedReader extends FilterLeafReader {
  private final FixedBitSet live;
  private final int count;

  private MaskedReader(LeafReader segment, FixedBitSet live) {
    super(segment);
    this.live = live;
    count = live.cardinality();
  }

  /** The segments of a reader, without the documents of some places. */
  static List<LeafReader> segments(IndexReader reader, long[] hidden, Documents seen)
      throws IOException {
    var segments = new ArrayList<LeafReader>();
    for (LeafReaderContext leaf : reader.leaves()) {
      segments.add(hidden.length == 0 ? leaf.reader() : mask(leaf.reader(), hidden, seen));
    }
    return segments;
  }

  private static LeafReader mask(LeafReader segment, long[] hidden, Documents seen)
      throws IOException {
    TermsEnum keys = Terms.getTerms(segment, Encoding.KEY).iterator();
    FixedBitSet live = null;
    PostingsEnum docs = null;
    for (long place : hidden) {
      seen.requireLive();
      if (keys.seekExact(Encoding.term(place))) {
        live = live != null ? live : copyOfLiveDocs(segment);
        docs = keys.postings(docs, PostingsEnum.NONE);
        while (docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
          live.clear(docs.docID());
        }
      }
    }
    return live == null ? segment : new MaskedReader(segment, live);
  }

  private static FixedBitSet copyOfLiveDocs(LeafReader segment) {
    if (segment.getLiveDocs() != null) {
      return FixedBitSet.copyOf(segment.getLiveDocs());
    }
    var all = new FixedBitSet(segment.maxDoc());
    all.set(0, segment.maxDoc());
    return all;
  }

  @Override
  public Bits getLiveDocs() {
    return live;
  }

  @Override
  public int numDocs() {
    return count;
  }

  @Override
  public CacheHelper getCoreCacheHelper() {
    return in.getCoreCacheHelper();
  }

  @Override
  public @Nullable CacheHelper getReaderCacheHelper() {
    return null;
  }
}
