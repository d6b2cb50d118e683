package org.kithdb.internal.cypher.execute.batch;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.LongList;
import org.kithdb.internal.cypher.runtime.SpillableInts;
import org.kithdb.internal.cypher.vector.Batch;

/**
 * The build side of a hash join, for properties with no index. It hashes the nodes once it has been
 * asked a few times with no write between. It holds no values, so a filter must follow.
 *
 * <pre>
 * | bucket x 2^n | hash, table, row, next | hash, table, row, next | ...
 * </pre>
 *
 * A bucket, like an entry's {@code next}, holds an entry's number plus one, or else 0.
 */
final class HashLookup {
  private static final int SCANS_BEFORE_HASHING = 2;
  private static final int HASH = 0;
  private static final int TABLE = 1;
  private static final int ROW = 2;
  private static final int NEXT = 3;
  private static final int ENTRY_INTS = 4;

  private final Frame frame;
  private final List<LabelPredicate> nodes;
  private final JoinKeys keys;
  private @Nullable SpillableInts table;
  private long buckets;
  private long hashedAt = -1;
  private long scans;

  /** The keys are those of a batch whose one column is the node. */
  HashLookup(Frame frame, List<LabelPredicate> nodes, JoinKeys keys) {
    this.frame = frame;
    this.nodes = nodes;
    this.keys = keys;
  }

  boolean isBuilt() {
    return table != null;
  }

  /** Notes that so many values are to be found, and returns false if scans must find them. */
  boolean prepare(int lookups) {
    if (hashedAt != frame.graph.writes()) {
      hashedAt = frame.graph.writes();
      scans = 0;
      if (table != null) {
        table.close();
        table = null;
      }
    }
    scans += lookups;
    if (table == null && scans > SCANS_BEFORE_HASHING) {
      build();
    }
    return table != null;
  }

  /** Appends the nodes whose keys have a hash, in the order of a scan. Any thread may. */
  void find(long hash, LongList found) {
    MemorySegment ints = requireNonNull(table).segment();
    for (int next = ints.getAtIndex(JAVA_INT, hash & (buckets - 1)); next != 0; ) {
      long entry = entry(next - 1);
      if (ints.getAtIndex(JAVA_INT, entry + HASH) == (int) hash) {
        found.add(
            Ids.of(
                ints.getAtIndex(JAVA_INT, entry + TABLE), ints.getAtIndex(JAVA_INT, entry + ROW)));
      }
      next = ints.getAtIndex(JAVA_INT, entry + NEXT);
    }
  }

  private long entry(long number) {
    return buckets + ENTRY_INTS * number;
  }

  private void build() {
    long count = nodes.stream().mapToLong(frame.graph.tx::count).sum();
    if (count >= Integer.MAX_VALUE) {
      throw new LimitException("A join can hash at most 2 billion nodes. Create an index for it.");
    }
    buckets = Long.highestOneBit(Math.max(1, count));
    table = SpillableInts.allocate(entry(count), frame.budget);
    MemorySegment ints = table.segment();
    for (int number = writeEntries(ints) - 1; number >= 0; number--) {
      long bucket = ints.getAtIndex(JAVA_INT, entry(number) + HASH) & (buckets - 1);
      ints.setAtIndex(JAVA_INT, entry(number) + NEXT, ints.getAtIndex(JAVA_INT, bucket));
      ints.setAtIndex(JAVA_INT, bucket, number + 1);
    }
  }

  private int writeEntries(MemorySegment ints) {
    Function<Batch, long[]> hasher = keys.open(frame);
    var batch = new Batch(1, 0);
    LongList ids = batch.ids[0];
    int count = 0;
    for (LabelPredicate part : nodes) {
      for (int at = 0, end = frame.graph.tx.rowLimit(part.table()); at < end; ids.size = 0) {
        at = TableRows.append(part, at, end, Batch.FULL, ids, frame.graph);
        batch.size = ids.size;
        long[] hashes = ids.size == 0 ? ids.items : hasher.apply(batch);
        for (int i = 0; i < ids.size; i++) {
          if (hashes[i] < JoinKeys.NULL) {
            long entry = entry(count++);
            ints.setAtIndex(JAVA_INT, entry + HASH, (int) hashes[i]);
            ints.setAtIndex(JAVA_INT, entry + TABLE, part.table().id);
            ints.setAtIndex(JAVA_INT, entry + ROW, Ids.row(ids.items[i]));
          }
        }
      }
    }
    return count;
  }
}
