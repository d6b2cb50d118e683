package org.kithdb.internal.index;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.agrona.collections.LongArrayList;

/**
 * The rows that each recent commit has changed in one search index. It is not stored: an index
 * compares itself with the graph when it is opened.
 *
 * <p>Only the writer adds to a batch, and other threads ask for one only once its commit is
 * visible.
 */
public final class ChangeLog {
  /** One transaction's changes, in order, with repeats. */
  public static final class Batch {
    private final LongArrayList places = new LongArrayList();
    private final long startVersion;

    private Batch(long startVersion) {
      this.startVersion = startVersion;
    }

    public int size() {
      return places.size();
    }

    /** The {@linkplain Documents places} from an index on. */
    public LongStream placesFrom(int index) {
      return IntStream.range(index, places.size()).mapToLong(places::getLong);
    }
  }

  private final NavigableMap<Long, Batch> byCommit = new TreeMap<>();

  synchronized void add(long commit, long startVersion, long place) {
    byCommit.computeIfAbsent(commit, _ -> new Batch(startVersion)).places.addLong(place);
  }

  /** Forgets a transaction that is rolled back, whose number the next one will have. */
  synchronized void discard(long commit) {
    byCommit.remove(commit);
  }

  /** The batches of the commits in {@code (after, last]}. */
  public synchronized List<Batch> between(long after, long last) {
    return after < last
        ? List.copyOf(byCommit.subMap(after, false, last, true).values())
        : List.of();
  }

  /** Forgets the batches up to a commit, but for those that some snapshot does not see. */
  public synchronized void trim(long last, long oldestVersion) {
    while (!byCommit.isEmpty()
        && byCommit.firstKey() <= last
        && byCommit.firstEntry().getValue().startVersion < oldestVersion) {
      byCommit.pollFirstEntry();
    }
  }
}
