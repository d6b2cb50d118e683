package org.kithdb.cypher;

import org.kithdb.internal.cypher.runtime.Tuning;

/** How a statement runs. Immutable. Its time limit is its transaction's. */
public final class QueryOptions {
  private static final QueryOptions DEFAULTS =
      new QueryOptions(Runtime.getRuntime().maxMemory() / 4, true, Tuning.DEFAULT);

  private final long memoryLimit;
  private final boolean optimizer;
  final Tuning tuning;

  private QueryOptions(long memoryLimit, boolean optimizer, Tuning tuning) {
    this.memoryLimit = memoryLimit;
    this.optimizer = optimizer;
    this.tuning = tuning;
  }

  /** A quarter of the Java heap, with the optimizer on. */
  public static QueryOptions defaults() {
    return DEFAULTS;
  }

  /**
   * About the most bytes of Java heap that a statement may hold, its result included. It also fails
   * if all running statements would together pass half of the heap, or this limit if that is more.
   *
   * <p>Sorts, groups and DISTINCT move rows to temporary files before either happens. Those may
   * take 256 times this limit, or 1 GiB if that is more, but no more than half of the disk's free
   * space.
   */
  public QueryOptions withMemoryLimit(long bytes) {
    if (bytes <= 0) {
      throw new IllegalArgumentException("A memory limit must be positive, not " + bytes + ".");
    }
    return new QueryOptions(bytes, optimizer, tuning);
  }

  /** Off, a statement runs as it is written, with no index. That is for checking the optimizer. */
  public QueryOptions withOptimizer(boolean on) {
    return new QueryOptions(memoryLimit, on, tuning);
  }

  QueryOptions withTuning(Tuning thresholds) {
    return new QueryOptions(memoryLimit, optimizer, thresholds);
  }

  /** See {@link #withMemoryLimit}. */
  public long memoryLimit() {
    return memoryLimit;
  }

  /** See {@link #withOptimizer}. */
  public boolean optimizer() {
    return optimizer;
  }
}
