package org.kithdb.internal.lucene;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.CollectorManager;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.index.ChangeLog;
import org.kithdb.internal.index.Documents;
import org.kithdb.internal.index.Searcher.Match;

/** Searches a full-text index: its cache and an {@link Overlay}, as one collection. */
final class TextSearch {
  /** What the transactions that see one commit have in common. */
  private record Shared(@Nullable Generation generation, long commit, IndexSearcher searcher) {}

  /** The running writer's overlay, which has the first {@code applied} changes of its batch. */
  private record Own(
      @Nullable Generation generation,
      ChangeLog.Batch batch,
      int applied,
      Overlay overlay,
      IndexSearcher searcher) {}

  /** Stands for every commit in which nothing is pending. */
  private static final long CAUGHT_UP = -1;

  private final Encoding encoding;
  private final ChangeLog changes;
  private volatile @Nullable Shared shared;
  private volatile @Nullable Own own;

  TextSearch(Encoding encoding, ChangeLog changes) {
    this.encoding = encoding;
    this.changes = changes;
  }

  List<Match> search(View view, Query query, int limit) throws IOException {
    CollectorManager<Ranking, List<Match>> ranking =
        new Ranking(view.seen(), new TopMatches(limit));
    return searcherOf(view).search(query, ranking);
  }

  private IndexSearcher searcherOf(View view) throws IOException {
    Documents seen = view.seen();
    if (!seen.isWriter()) {
      return sharedSearcher(view, seen.commit());
    }
    List<ChangeLog.Batch> batch = changes.between(seen.commit() - 1, seen.commit());
    return batch.isEmpty()
        ? sharedSearcher(view, seen.commit() - 1)
        : ownSearcher(view, batch.getFirst());
  }

  private IndexSearcher sharedSearcher(View view, long commit) throws IOException {
    long key = view.backlog() == 0 ? CAUGHT_UP : commit;
    Shared known = shared;
    if (known == null
        || known.commit != key
        || !Objects.equals(known.generation, view.generation())) {
      long[] pending = view.pending();
      IndexReader overlay =
          pending.length == 0
              ? new MultiReader()
              : new Overlay(encoding).update(view.seen(), pending);
      known = new Shared(view.generation(), key, combine(view.segments(pending), overlay));
      shared = known;
      forgetOwnUnless(view.generation());
    }
    return known.searcher;
  }

  /** Nothing says when a writer has ended, so its overlay goes with its generation. */
  private void forgetOwnUnless(@Nullable Generation generation) {
    Own known = own;
    if (known != null && !Objects.equals(known.generation, generation)) {
      own = null;
    }
  }

  /** Only new changes are analyzed, so that a loop may write and search in turn. */
  private IndexSearcher ownSearcher(View view, ChangeLog.Batch batch) throws IOException {
    Own known = own;
    if (known != null
        && !(known.batch.equals(batch) && Objects.equals(known.generation, view.generation()))) {
      known = null;
    }
    if (known != null && known.applied == batch.size()) {
      return known.searcher;
    }
    own = null;
    long[] pending = view.pending();
    Overlay overlay = known == null ? new Overlay(encoding) : known.overlay;
    IndexReader reader =
        overlay.update(
            view.seen(),
            known == null ? pending : Documents.sortedOnce(batch.placesFrom(known.applied)));
    IndexSearcher searcher = combine(view.segments(pending), reader);
    own = new Own(view.generation(), batch, batch.size(), overlay, searcher);
    return searcher;
  }

  /** The result owns nothing. A view of its generation keeps the segments open. */
  private static IndexSearcher combine(List<LeafReader> segments, IndexReader overlay)
      throws IOException {
    return new LiveStatistics(
        new MultiReader(
            Stream.concat(segments.stream(), Stream.of(overlay)).toArray(IndexReader[]::new)));
  }

  /** Its own manager, since a searcher with no executor uses one thread. */
  private record Ranking(Documents seen, TopMatches top)
      implements Collector, CollectorManager<Ranking, List<Match>> {
    @Override
    public Ranking newCollector() {
      return this;
    }

    @Override
    public List<Match> reduce(Collection<Ranking> collectors) {
      return top.toList();
    }

    @Override
    public ScoreMode scoreMode() {
      return ScoreMode.TOP_SCORES;
    }

    @Override
    public LeafCollector getLeafCollector(LeafReaderContext leaf) throws IOException {
      BinaryDocValues keys = DocValues.getBinary(leaf.reader(), Encoding.KEY);
      return new LeafCollector() {
        private @Nullable Scorable scorer;

        @Override
        public void setScorer(Scorable next) {
          scorer = next;
        }

        @Override
        public void collect(int doc) throws IOException {
          seen.requireLive();
          Scorable current = requireNonNull(scorer);
          float score = current.score();
          if (score >= top.threshold()) {
            top.offer(Encoding.Key.read(keys, doc).place(), score);
            current.setMinCompetitiveScore(top.threshold());
          }
        }
      };
    }
  }
}
