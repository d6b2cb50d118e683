package org.kithdb.internal.algorithm;

/** Sums of weights by node or community, which cost only as much to clear as was added. */
final class WeightSums {
  private final double[] sums;
  private final boolean[] listed;
  private final int[] keys;
  private int count;

  WeightSums(int size) {
    sums = new double[size];
    listed = new boolean[size];
    keys = new int[size];
  }

  void add(int key, double weight) {
    if (!listed[key]) {
      listed[key] = true;
      keys[count++] = key;
    }
    sums[key] += weight;
  }

  int count() {
    return count;
  }

  /** The key that came {@code i}th. */
  int key(int i) {
    return keys[i];
  }

  double of(int key) {
    return sums[key];
  }

  void clear() {
    while (count > 0) {
      int key = keys[--count];
      sums[key] = 0;
      listed[key] = false;
    }
  }
}
