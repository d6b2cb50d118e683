package org.kithdb.internal.snb.bi;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Pairs of numbers, grouped by the first. A group's values are distinct and ascending. */
final class Groups {
  private final long[] pairs;
  private final int[] starts;
  private final int size;

  /** Takes over an array of {@linkplain #pair pairs}. */
  Groups(long[] pairs) {
    Arrays.sort(pairs);
    this.pairs = pairs;
    starts = new int[pairs.length + 1];
    int groups = 0;
    int kept = 0;
    for (long pair : pairs) {
      if (kept == 0 || pair >> 32 != pairs[kept - 1] >> 32) {
        starts[groups++] = kept;
      } else if (pair == pairs[kept - 1]) {
        continue;
      }
      pairs[kept++] = pair;
    }
    starts[groups] = kept;
    size = groups;
  }

  /** Groups the numbers from 0 up to {@code count}. */
  static Groups of(int count, IntUnaryOperator keyOf) {
    long[] pairs = new long[count];
    Arrays.setAll(pairs, i -> pair(keyOf.applyAsInt(i), i));
    return new Groups(pairs);
  }

  static long pair(int key, int value) {
    return (long) key << 32 | Integer.toUnsignedLong(value);
  }

  int size() {
    return size;
  }

  int key(int group) {
    return (int) (pairs[starts[group]] >> 32);
  }

  int length(int group) {
    return starts[group + 1] - starts[group];
  }

  int value(int group, int index) {
    return (int) pairs[starts[group] + index];
  }
}
