package org.kithdb.internal.engine;

import java.util.concurrent.atomic.AtomicLong;
import org.kithdb.internal.checkpoint.Watermarks;

/**
 * How far a graph and its checkpoint have followed a cluster's log. Outside one, it never moves.
 */
final class RaftProgress {
  /** An entry after which a replay can start. The graph holds at least what it does. */
  volatile Watermarks applied;

  volatile Watermarks checkpointed;

  /** The size of the entries that have been applied since the opening. */
  final AtomicLong bytes = new AtomicLong();

  RaftProgress(Watermarks checkpointed) {
    this.checkpointed = checkpointed;
    applied = checkpointed;
  }

  boolean isAheadOfCheckpoint() {
    return !applied.equals(checkpointed);
  }
}
