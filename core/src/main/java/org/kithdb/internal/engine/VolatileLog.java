package org.kithdb.internal.engine;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.log.CommitLog;
import org.kithdb.internal.log.Completion;

/** The log of a database in memory, which keeps nothing and acknowledges at once. */
record VolatileLog(CommitLog.Listener listener) implements CommitLog {
  @Override
  public void append(
      long commit, byte[] record, int length, Object attachment, @Nullable Completion completion) {
    listener.durable(commit, attachment);
    if (completion != null) {
      completion.durable();
    }
  }

  @Override
  public void awaitDurable(long commit) {}

  @Override
  public void whenDurable(long commit, Completion completion) {
    completion.durable();
  }

  @Override
  public boolean isLogThread() {
    return false;
  }
}
