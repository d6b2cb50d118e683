package org.kithdb.internal.replay;

import org.jspecify.annotations.Nullable;

/**
 * An open write transaction that others may overtake between its steps. Any step, and the commit,
 * may throw {@link org.kithdb.error.ConflictException}.
 */
public interface StepwiseWriter extends AutoCloseable {
  /** Takes a step, which is given a {@link org.kithdb.WriteTx} to use until it returns. */
  <T extends @Nullable Object> T run(Step<T> step);

  /** Whether another writer waits for the running step to end. */
  boolean isAwaited();

  /** Commits, and returns once that is durable. */
  void commit();

  /** Rolls back, unless it has ended. */
  @Override
  void close();
}
