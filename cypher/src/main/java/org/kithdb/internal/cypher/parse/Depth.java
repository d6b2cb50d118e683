package org.kithdb.internal.cypher.parse;

import java.util.function.Supplier;

/** How far into one kind of nesting the building of a tree has gone. */
final class Depth {
  private final Limit limit;
  private int levels;

  Depth(Limit limit) {
    this.limit = limit;
  }

  <T> T deeper(Supplier<T> part) {
    limit.check(++levels);
    T built = part.get();
    levels--;
    return built;
  }
}
