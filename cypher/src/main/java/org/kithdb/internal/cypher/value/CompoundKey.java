package org.kithdb.internal.cypher.value;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The grouping key of a list or a map. It is comparable, so a hash table bears its collisions. */
final class CompoundKey implements Comparable<CompoundKey> {
  private static final int GOLDEN_RATIO = 0x9E3779B9;
  private static final int HASHED_ITEMS = 64;

  private final Object value;
  private final int hash;

  CompoundKey(Object value) {
    this.value = value;
    hash = value instanceof List<?> list ? hashList(list) : hashMap((Map<?, ?>) value);
  }

  private static int hashList(List<?> list) {
    int hash = list.size();
    for (int i = 0; i < Math.min(list.size(), HASHED_ITEMS); i++) {
      hash = hash * GOLDEN_RATIO + Objects.hashCode(Comparisons.groupingKey(list.get(i)));
    }
    return hash;
  }

  private static int hashMap(Map<?, ?> map) {
    int hash = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      hash +=
          (entry.getKey().hashCode() * GOLDEN_RATIO | 1)
              * (1 + Objects.hashCode(Comparisons.groupingKey(entry.getValue())));
    }
    return hash;
  }

  @Override
  public int compareTo(CompoundKey other) {
    return Comparisons.order(value, other.value);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CompoundKey that
        && hash == that.hash
        && (Boolean.TRUE.equals(Comparisons.equal(value, that.value)) || compareTo(that) == 0);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
