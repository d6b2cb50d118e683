package org.kithdb.internal.index;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.store.Version;

/**
 * What one transaction sees of the nodes or edges in a search index. Each is known by its
 * <em>place</em>, which is its {@linkplain Ids id} without a generation.
 */
public final class Documents {
  private final List<Coverage> coverages;
  private final List<String> properties;
  private final Version reader;
  private final long commit;

  Documents(List<Coverage> coverages, List<String> properties, Version reader, long commit) {
    this.coverages = coverages;
    this.properties = properties;
    this.reader = reader;
    this.commit = commit;
  }

  /** The commit that a reader sees, or that the writer will make. */
  public long commit() {
    return commit;
  }

  public boolean isWriter() {
    return reader.version == Version.LATEST;
  }

  /** Throws if the transaction was cancelled, or has ended. */
  public void requireLive() {
    Version.requireLive(reader.version);
  }

  /** The place of every row that has one of the labels or types, ascending. */
  public long[] places() {
    var places = LongStream.builder();
    for (Coverage coverage : coverages) {
      coverage.forEach(
          commit,
          reader.version,
          (table, row) -> {
            requireLive();
            places.add(Ids.of(table.id, row));
          });
    }
    return sortedOnce(places.build());
  }

  /** The value of each of the index's properties, or null if the index does not cover the place. */
  public @Nullable List<@Nullable Object> values(long place) {
    requireLive();
    StoredTable table = coverages.getFirst().catalog().tableOf(place, commit);
    int row = Ids.row(place);
    return table != null && table.exists(row, reader.version) && includes(table, row)
        ? Coverage.values(properties, table, row, commit, reader.version)
        : null;
  }

  /** Whether a row that exists has one of the labels or types. */
  boolean includes(StoredTable table, int row) {
    for (Coverage coverage : coverages) {
      if (coverage.reaches(table, commit)
          && coverage.includes(table, row, commit, reader.version)) {
        return true;
      }
    }
    return false;
  }

  /** Sorts places and drops their repeats, without the boxing of {@link LongStream#distinct}. */
  public static long[] sortedOnce(LongStream places) {
    long[] sorted = places.toArray();
    Arrays.sort(sorted);
    int count = 0;
    for (long place : sorted) {
      if (count == 0 || sorted[count - 1] != place) {
        sorted[count++] = place;
      }
    }
    return Arrays.copyOf(sorted, count);
  }
}
