package org.kithdb.internal.cypher.execute.batch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.cypher.graph.Name;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Comparisons;

/**
 * The build side of a hash join, for a property with no index. It hashes the nodes once it has been
 * asked a few times with no write between, if the statement has memory to spare.
 */
final class HashLookup {
  private static final int SCANS_BEFORE_HASHING = 2;
  private static final int BYTES_EACH = 112;
  private static final int SCANNED_AT_ONCE = 256;
  private static final long[] NO_NODES = {};

  private final Frame frame;
  private final List<LabelPredicate> nodes;
  private final Name<StoredProperty> key;
  private final List<Name<StoredProperty>> otherKeys;
  private @Nullable Map<@Nullable Object, LongArrayList> hashed;
  private long hashedAt = -1;
  private long held;
  private int scans;

  /** With other keys, a node's value is the list of all those properties. */
  HashLookup(
      Frame frame,
      List<LabelPredicate> nodes,
      Name<StoredProperty> key,
      List<Name<StoredProperty>> otherKeys) {
    this.frame = frame;
    this.nodes = nodes;
    this.key = key;
    this.otherKeys = otherKeys;
  }

  /** At least the nodes with a value, or null if they must be scanned this time. */
  long @Nullable [] find(Object wanted) {
    if (hashedAt != frame.graph.writes()) {
      hashedAt = frame.graph.writes();
      hashed = null;
      frame.budget.release(held);
      held = 0;
      scans = 0;
    }
    if (hashed == null) {
      if (++scans <= SCANS_BEFORE_HASHING || !hasRoom()) {
        return null;
      }
      hashed = hash();
    }
    LongArrayList found = hashed.get(Comparisons.groupingKey(wanted));
    return found == null ? NO_NODES : found.toLongArray();
  }

  private boolean hasRoom() {
    return BYTES_EACH
            * (1L + otherKeys.size())
            * nodes.stream().mapToLong(frame.graph.tx::count).sum()
        < frame.budget.room() / 2;
  }

  private Map<@Nullable Object, LongArrayList> hash() {
    Map<@Nullable Object, LongArrayList> byValue = new HashMap<>();
    int[] rows = new int[SCANNED_AT_ONCE];
    for (LabelPredicate part : nodes) {
      for (int from = 0, found;
          (found = frame.graph.tx.scan(part, from, rows)) > 0;
          from = rows[found - 1] + 1) {
        for (int i = 0; i < found; i++) {
          add(Ids.of(part.table().id, rows[i]), byValue);
        }
      }
    }
    return byValue;
  }

  private @Nullable Object valueOf(long node) {
    Object first = frame.graph.property(node, key);
    if (otherKeys.isEmpty() || first == null) {
      return first;
    }
    List<Object> all = new ArrayList<>(1 + otherKeys.size());
    all.add(first);
    for (Name<StoredProperty> otherKey : otherKeys) {
      Object other = frame.graph.property(node, otherKey);
      if (other == null) {
        return null;
      }
      all.add(other);
    }
    return all;
  }

  private void add(long node, Map<@Nullable Object, LongArrayList> byValue) {
    Object value = valueOf(node);
    if (value != null) {
      long bytes = BYTES_EACH + frame.budget.sizeOf(value);
      frame.budget.hold(bytes);
      held += bytes;
      byValue
          .computeIfAbsent(Comparisons.groupingKey(value), _ -> new LongArrayList())
          .addLong(node);
    }
  }
}
