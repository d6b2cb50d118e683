package org.kithdb.internal.engine;

import org.kithdb.internal.log.CommitLog;
import org.kithdb.internal.log.Completion;
import org.kithdb.internal.log.Log;
import org.jspecify.annotations.Nullable;

/** The log of a database in memory, which keeps nothing and acknowledges at once. */
record VolatileLog(Log.Listener listener) implements CommitLog {
  @Override
  public void append(
      long commit, byte[] record, int length, Object token, @Nullable Completion completion) {
    listener.durable(commit, token);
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
