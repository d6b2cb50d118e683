package org.kithdb.internal.index;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Searches one index, as any transaction sees it. Safe for any number of threads. */
public interface Searcher extends AutoCloseable {
  /** A {@linkplain Documents place}, and its score. */
  record Match(long place, float score) {}

  /**
   * The best first, and by place among equals.
   *
   * @param analyzer for the query, if not the index's own
   */
  List<Match> searchText(Documents seen, String query, @Nullable String analyzer, int limit);

  /**
   * The nearest first, and by place among equals.
   *
   * @param among the only places to consider, without repeats
   */
  List<Match> searchVectors(Documents seen, float[] vector, int limit, long @Nullable [] among);

  /** Waits until the cache has all that was committed before a transaction. */
  void await(Documents seen);

  /** Reports, in a phrase each, where the cache disagrees with a snapshot, and then mends it. */
  void check(Documents seen, Consumer<String> faults);

  /** Whether it has stopped by itself, because its index was dropped or rolled back. */
  boolean hasEnded();

  /** Stops its thread, and saves the cache. */
  @Override
  void close();
}
