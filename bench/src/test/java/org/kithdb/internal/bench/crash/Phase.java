package org.kithdb.internal.bench.crash;

/** Where a process is killed. */
enum Phase {
  /** At a random moment of the mix, with checkpoints going on. */
  RUNNING,
  /** While a checkpoint is held before one of its file operations, and updates go on. */
  CHECKPOINT,
  /** While opening is held before one of its operations on the log. */
  RECOVERY
}
