package org.kithdb.internal.log;

import org.jspecify.annotations.Nullable;
import org.kithdb.error.StorageException;

/** Makes commits durable, in order. The engine's writer knows no more of its log than this. */
public interface CommitLog {
  /** Hears of each group on the log's thread, before its waiters are released. */
  interface Listener {
    /** Gives the group's last commit and that commit's attachment. */
    void durable(long commit, Object attachment);

    void failed(StorageException e);
  }

  /**
   * Copies the next commit's record, waiting only if too many others do. Once it is durable, the
   * {@link Listener} is given {@code attachment}, and then {@code completion} is told. If this
   * throws, nothing was appended and {@code completion} is never called.
   */
  void append(
      long commit, byte[] record, int length, Object attachment, @Nullable Completion completion);

  /** Returns once a commit is durable, or throws if it cannot become so. */
  void awaitDurable(long commit);

  /** Calls {@code completion} when a commit's fate is known: at once, if it is. */
  void whenDurable(long commit, Completion completion);

  /** Whether this thread is one that acknowledges commits, and so must not wait for one. */
  boolean isLogThread();
}
