package org.kithdb.internal.lucene;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.IOFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.StorageException;
import org.kithdb.internal.index.Documents;
import org.kithdb.internal.index.SearchHost;
import org.kithdb.internal.index.Searcher;
import org.kithdb.internal.index.StoredSearchIndex;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.VectorIndex;

/** One index of an open database: its indexer, and the searches that use what that has built. */
final class LuceneSearcher implements Searcher {
  /** Past this, waiting for the indexer costs less than analyzing the same text beside it. */
  private static final int MOST_CHANGES_OVERLAID = 2048;

  private final SearchIndex index;
  private final Encoding encoding;
  private final Generations generations;
  private final Indexer indexer;
  private final TextSearch text;

  LuceneSearcher(StoredSearchIndex stored, SearchHost host) {
    index = stored.declaration();
    encoding = new Encoding(index);
    generations = new Generations(stored.changes());
    text = new TextSearch(encoding, stored.changes());
    indexer = new Indexer(stored, host, encoding, generations);
    indexer.start();
  }

  @Override
  public List<Match> searchText(
      Documents seen, String words, @Nullable String analyzer, int limit) {
    String analyzerName = analyzer != null ? analyzer : ((FullTextIndex) index).analyzer();
    Query query = TextQueries.parse(words, index.properties(), Analyzers.named(analyzerName));
    if (limit == 0) {
      return List.of();
    }
    if (withView(seen, View::backlog) > MOST_CHANGES_OVERLAID) {
      indexer.awaitChanges(seen);
    }
    try {
      return withView(seen, view -> text.search(view, query, limit));
    } catch (IndexSearcher.TooManyClauses _) {
      throw TextQueries.tooManyTerms(words);
    } catch (FuzzyTermsEnum.FuzzyTermsException _) {
      throw TextQueries.refusal(words, "a word is too long to be matched loosely. Remove its ~");
    }
  }

  @Override
  public List<Match> searchVectors(
      Documents seen, float[] vector, int limit, long @Nullable [] among) {
    var vectors = (VectorIndex) index;
    float[] target = Vectors.target(vectors, vector);
    if (limit == 0) {
      return List.of();
    }
    return among != null
        ? new VectorSearch(vectors, seen, target, limit).among(among)
        : withView(seen, view -> new VectorSearch(vectors, seen, target, limit).everywhere(view));
  }

  /**
   * If the files fail, the graph answers. Java reports a fault in a mapping as an InternalError.
   */
  private <T> T withView(Documents seen, IOFunction<View, T> work) {
    View view = generations.view(seen);
    try (view) {
      return work.apply(view);
    } catch (IOException | InternalError e) {
      distrust(view);
      try {
        return work.apply(new View(seen, null, List.of()));
      } catch (IOException again) {
        again.addSuppressed(e);
        throw new StorageException(
            "Could not search the index %s: %s".formatted(index.name(), again.getMessage()), again);
      }
    }
  }

  @Override
  public void await(Documents seen) {
    indexer.awaitChanges(seen);
  }

  @Override
  public void check(Documents seen, Consumer<String> faults) {
    indexer.awaitOpening(seen);
    View view = generations.view(seen);
    try (view) {
      int wrong = countWrong(view);
      if (wrong > 0) {
        faults.accept(
            "its cache is wrong for %,d nodes or edges, and is being built again".formatted(wrong));
        distrust(view);
      }
    } catch (IOException | InternalError e) {
      faults.accept(
          "its cache is damaged, and is being built again (%s)".formatted(e.getMessage()));
      distrust(view);
    }
  }

  private int countWrong(View view) throws IOException {
    long[] pending = view.pending();
    List<LeafReader> segments = view.segments(pending);
    for (LeafReader segment : segments) {
      view.seen().requireLive();
      segment.checkIntegrity();
    }
    long[] cached =
        Arrays.stream(view.seen().places())
            .filter(place -> Arrays.binarySearch(pending, place) < 0)
            .toArray();
    return Comparison.differences(
            segments, cached, places -> encoding.contents(view.seen(), places))
        .length;
  }

  private void distrust(View view) {
    if (view.generation() != null) {
      indexer.distrust();
    }
  }

  @Override
  public boolean hasEnded() {
    return indexer.hasEnded();
  }

  @Override
  public void close() {
    indexer.close();
  }
}
