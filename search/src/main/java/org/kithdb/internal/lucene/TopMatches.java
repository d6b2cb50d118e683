package org.kithdb.internal.lucene;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.kithdb.error.LimitException;
import org.kithdb.internal.index.Searcher.Match;

/**
 * Keeps the best matches: by score, and then by place, so that no order depends on the segments.
 */
final class TopMatches {
  /**
   * A match takes about 128 bytes on its way to the caller, so these take a quarter of the heap.
   */
  private static final long MOST_MATCHES = Runtime.getRuntime().maxMemory() / 512;

  private static final Comparator<Match> BEST_FIRST =
      Comparator.comparingDouble(Match::score).reversed().thenComparingLong(Match::place);

  private final PriorityQueue<Match> worstFirst = new PriorityQueue<>(BEST_FIRST.reversed());
  private final int limit;

  TopMatches(int limit) {
    assert limit > 0;
    this.limit = limit;
  }

  boolean isEmpty() {
    return worstFirst.isEmpty();
  }

  /** No lower score can be among them. */
  float threshold() {
    return worstFirst.size() < limit ? 0 : worstFirst.element().score();
  }

  void offer(long place, float score) {
    if (score >= threshold()) {
      worstFirst.add(new Match(place, score));
      if (worstFirst.size() > limit) {
        worstFirst.remove();
      } else if (worstFirst.size() > MOST_MATCHES) {
        throw new LimitException(
            "A search found more than the %,d results that fit in memory. Give it a lower limit."
                .formatted(MOST_MATCHES));
      }
    }
  }

  List<Match> toList() {
    return worstFirst.stream().sorted(BEST_FIRST).toList();
  }
}
