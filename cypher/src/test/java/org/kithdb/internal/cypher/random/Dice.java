package org.kithdb.internal.cypher.random;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  /** Whether to avoid what Neo4j is known to answer differently. */
  final boolean portable;

  Dice(long seed, boolean portable) {
    random = new SplittableRandom(seed);
    this.portable = portable;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  /** Both ends are included. */
  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  boolean chance(int percent) {
    return below(100) < percent;
  }

  @SafeVarargs
  final <T> T pick(T... items) {
    return items[below(items.length)];
  }

  <T> T among(List<T> items) {
    return items.get(below(items.size()));
  }
}
