package org.kithdb.internal.log;

import org.jspecify.annotations.Nullable;

/** Makes commits durable, in order. The engine's writer knows no more of its log than this. */
public interface CommitLog {
  /**
   * Takes a commit's record, which it copies. Once that is durable, its {@link Log.Listener} is
   * given {@code token}, and then {@code completion} is told.
   */
  void append(
      long commit, byte[] record, int length, Object token, @Nullable Completion completion);

  /** Returns once a commit is durable, or throws if it cannot become so. */
  void awaitDurable(long commit);

  /** Tells {@code completion} when a commit is durable, or cannot become so. */
  void whenDurable(long commit, Completion completion);

  /** Whether this thread is one that acknowledges commits, and so must not wait for one. */
  boolean isLogThread();
}
