package org.kithdb.internal.cypher.execute.batch;

import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.Map;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.value.QueryValues;
import org.kithdb.schema.Property;

/**
 * The build side of a hash join, for properties with no index. It hashes a table once it has been
 * asked a few times with no write between, if the statement has memory to spare.
 */
final class HashLookup implements ValueLookup {
  private static final int SCANS_BEFORE_HASHING = 2;
  private static final int BYTES_EACH = 112;
  private static final int[] NO_ROWS = {};

  private final Frame frame;
  private final int scansAllowed;
  private final Map<Property, Map<@Nullable Object, IntArrayList>> hashed = new HashMap<>();
  private long hashedAt = -1;
  private long held;
  private int scans;

  /** Each incoming row searches {@code tables} tables. */
  HashLookup(Frame frame, int tables) {
    this.frame = frame;
    scansAllowed = SCANS_BEFORE_HASHING * tables;
  }

  @Override
  public int @Nullable [] find(Property property, Object wanted) {
    if (hashedAt != frame.graph.writes()) {
      hashedAt = frame.graph.writes();
      hashed.clear();
      frame.budget.release(held);
      held = 0;
      scans = 0;
    }
    if (!hashed.containsKey(property) && (++scans <= scansAllowed || !hasRoomFor(property))) {
      return null;
    }
    IntArrayList rows = hashed.computeIfAbsent(property, this::hash).get(hashKey(wanted));
    return rows == null ? NO_ROWS : rows.toIntArray();
  }

  private boolean hasRoomFor(Property property) {
    return (long) BYTES_EACH * frame.graph.tx.count(property.table()) < frame.budget.room() / 2;
  }

  private Map<@Nullable Object, IntArrayList> hash(Property property) {
    ReadTx tx = frame.graph.tx;
    Map<@Nullable Object, IntArrayList> rows = new HashMap<>();
    for (int row = 0, limit = tx.rowLimit(property.table()); row < limit; row++) {
      Object stored = QueryValues.fromStored(tx.get(property, row));
      if (stored != null) {
        long bytes = BYTES_EACH + frame.budget.sizeOf(stored);
        frame.budget.hold(bytes);
        held += bytes;
        rows.computeIfAbsent(hashKey(stored), _ -> new IntArrayList()).addInt(row);
      }
    }
    return rows;
  }

  /** Times share a key whatever their zones, since a declared DATETIME equals all of them. */
  private static @Nullable Object hashKey(Object value) {
    return value instanceof ZonedDateTime time ? time.toInstant() : Comparisons.groupingKey(value);
  }
}
