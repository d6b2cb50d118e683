package org.kithdb.internal.lucene;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.AcceptDocs;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopKnnCollector;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.index.Documents;
import org.kithdb.internal.index.Searcher.Match;
import org.kithdb.schema.VectorIndex;

/**
 * One search of a vector index: by HNSW in the cache, and exactly in what it reads from the graph.
 */
final class VectorSearch {
  /** HNSW keeps this many more candidates than are wanted, without which it misses too many. */
  private static final int SPARE_CANDIDATES = 54;

  /** A segment with no more documents than this many times the candidates is simply scanned. */
  private static final int SCANNED_MULTIPLE = 4;

  private final VectorIndex index;
  private final Documents seen;
  private final float[] target;
  private final int limit;
  private final TopMatches top;

  VectorSearch(VectorIndex index, Documents seen, float[] target, int limit) {
    this.index = index;
    this.seen = seen;
    this.target = target;
    this.limit = limit;
    top = new TopMatches(limit);
  }

  /** Costs no more than finding the places did, and unlike a filtered walk it misses none. */
  List<Match> among(long[] places) {
    int otherLength = 0;
    for (long place : places) {
      List<@Nullable Object> values = seen.values(place);
      float[] vector = values == null ? null : Vectors.indexed(index, values.getFirst());
      if (vector != null && vector.length == target.length) {
        offer(place, Vectors.function(index).compare(target, vector));
      } else if (vector != null) {
        otherLength = vector.length;
      }
    }
    List<Match> matches = top.toList();
    if (matches.isEmpty() && otherLength != 0) {
      throw Vectors.refusal(index, Vectors.wrongLength(target.length, otherLength));
    }
    return matches;
  }

  List<Match> everywhere(View view) throws IOException {
    long[] pending = view.pending();
    for (LeafReader segment : view.segments(pending)) {
      seen.requireLive();
      search(segment);
    }
    // With nothing found so far, all places tell whether the index has only other lengths.
    boolean mayBeWrongLength = index.dimensions() == VectorIndex.ANY_DIMENSIONS && top.isEmpty();
    return among(mayBeWrongLength ? seen.places() : pending);
  }

  private void search(LeafReader segment) throws IOException {
    String field = Encoding.vectorField(target.length);
    FloatVectorValues vectors = segment.getFloatVectorValues(field);
    if (vectors == null) {
      return;
    }
    long candidates = (long) limit + SPARE_CANDIDATES;
    if (segment.numDocs() > candidates * SCANNED_MULTIPLE) {
      var collector = new TopKnnCollector((int) candidates, Integer.MAX_VALUE);
      segment.searchNearestVectors(
          field,
          target,
          collector,
          AcceptDocs.fromLiveDocs(segment.getLiveDocs(), segment.maxDoc()));
      ScoreDoc[] nearest = collector.topDocs().scoreDocs;
      // There are fewer if the walk was caught in a part of the graph that has no way out.
      if (nearest.length == candidates) {
        offer(segment, nearest);
        return;
      }
    }
    scan(segment, vectors);
  }

  private void offer(LeafReader segment, ScoreDoc[] nearest) throws IOException {
    Arrays.sort(nearest, Comparator.comparingInt(hit -> hit.doc));
    BinaryDocValues keys = DocValues.getBinary(segment, Encoding.KEY);
    for (ScoreDoc hit : nearest) {
      offer(Encoding.Key.read(keys, hit.doc).place(), hit.score);
    }
  }

  private void scan(LeafReader segment, FloatVectorValues vectors) throws IOException {
    BinaryDocValues keys = DocValues.getBinary(segment, Encoding.KEY);
    Bits live = segment.getLiveDocs();
    for (int ordinal = 0; ordinal < vectors.size(); ordinal++) {
      seen.requireLive();
      int doc = vectors.ordToDoc(ordinal);
      if (live == null || live.get(doc)) {
        offer(
            Encoding.Key.read(keys, doc).place(),
            Vectors.function(index).compare(target, vectors.vectorValue(ordinal)));
      }
    }
  }

  /** Rounding can take the product of a unit vector with itself past 1. */
  private void offer(long place, float score) {
    top.offer(place, Math.min(score, 1));
  }
}
