package org.kithdb.internal.engine;

import java.util.concurrent.TimeUnit;
import org.kithdb.Options;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.log.Log;
import org.kithdb.internal.store.Store;

/** Says when a checkpoint is worth taking: to keep the log short, or to give memory back. */
final class CheckpointPolicy {
  /**
   * A series of large transactions reuses its spare memory, which would be costly to fault back in.
   */
  private static final long SPARE_KEPT_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final Checkpoints checkpoints;
  private final Store store;
  private final Writer writer;
  private final Log log;
  private final RaftProgress raft;
  private final Options options;
  private volatile long lastNanos = System.nanoTime();
  private volatile long logBytesAtLast;

  CheckpointPolicy(
      Checkpoints checkpoints,
      Store store,
      Writer writer,
      Log log,
      RaftProgress raft,
      Options options) {
    this.raft = raft;
    this.checkpoints = checkpoints;
    this.store = store;
    this.writer = writer;
    this.log = log;
    this.options = options;
    if (isBehind()) {
      // Or a database that keeps being killed would replay a longer log each time.
      lastNanos = System.nanoTime() - options.checkpointInterval().toNanos();
    }
  }

  boolean isDue() {
    boolean logIsLong =
        logBytes() - logBytesAtLast >= options.checkpointLogBytes()
            || System.nanoTime() - lastNanos >= options.checkpointInterval().toNanos();
    boolean hasIdleMemory =
        canReturnMemory()
            && store.heap().spareNanos()
                >= Math.min(SPARE_KEPT_NANOS, options.checkpointInterval().toNanos());
    return !writer.hasFailed() && ((isBehind() && logIsLong) || hasIdleMemory);
  }

  long logBytes() {
    return log.bytesWritten() + raft.bytes.get();
  }

  /** Whether a checkpoint would let some of the log go. */
  boolean isBehind() {
    return writer.lastCommit() > checkpoints.commit() || raft.isAheadOfCheckpoint();
  }

  boolean canReturnMemory() {
    return store.heap().hasNewlySpare() && checkpoints.canMap();
  }

  boolean isShortOfMemory() {
    // History that old readers hold cannot be handed back, and is no reason to keep trying.
    return store.memoryBytes() > options.memoryLimit() / 4 * 3
        && store.heap().pages().privateBytes() > options.memoryLimit() / 8
        && checkpoints.canMap();
  }

  /** Notes a published checkpoint, by the time and the log's size at its start. */
  void taken(long startNanos, long logBytes) {
    lastNanos = startNanos;
    logBytesAtLast = logBytes;
  }
}
