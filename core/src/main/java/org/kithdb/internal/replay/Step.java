package org.kithdb.internal.replay;

import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;

/**
 * One call to an open transaction, in a form that can be made again.
 *
 * @param <T> what its caller gets
 */
public interface Step<T extends @Nullable Object> {
  /** Makes the call for its caller, and remembers what that is told. */
  T run(ReadTx tx);

  /** Makes the call again, and returns whether its caller would have been told the same. */
  boolean repeat(ReadTx tx);

  /** Whether it leaves nothing behind, neither a change nor a cursor, that later steps need. */
  boolean isPure();

  /** The memory that it holds once it has run. */
  long bytes();
}
