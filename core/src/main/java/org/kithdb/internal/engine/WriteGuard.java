package org.kithdb.internal.engine;

import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.OpenWriteTx;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tx.WriteTransaction;

/**
 * The lock around a write transaction that stays open. Every call to the transaction or its cursors
 * holds it, so that another thread can roll it back between two calls, and never under one.
 */
final class WriteGuard {
  private static final long NOT_ENDED = -1;

  private final Writer writer;
  private final WriteTransaction tx;
  private final ReentrantLock lock = new ReentrantLock();
  private @Nullable Deadline deadline;
  private boolean ended;

  /** The last commit that it saw, once it has been rolled back. */
  private volatile long seen = NOT_ENDED;

  WriteGuard(Writer writer, WriteTransaction tx) {
    this.writer = writer;
    this.tx = tx;
  }

  OpenWriteTx open(Duration limit) {
    lock.lock();
    try {
      if (!ended) {
        deadline = new Deadline(limit, () -> abort(Version.TIMED_OUT));
      }
    } finally {
      lock.unlock();
    }
    return new OpenWriteTransaction(this, tx);
  }

  /** Stops the transaction, and rolls it back as soon as any call has returned. From any thread. */
  void abort(long reason) {
    tx.stop(reason);
    Thread.startVirtualThread(this::undo);
  }

  /** As {@link #abort}, but returns only when the writer's turn is free. */
  void abortAndWait(long reason) {
    tx.stop(reason);
    undo();
  }

  /** Makes one call to the transaction or to one of its cursors. */
  <T extends @Nullable Object> T call(Supplier<T> call) {
    lock.lock();
    try {
      if (!ended) {
        writer.moveTurnHere();
      }
      return call.get();
    } catch (RuntimeException | Error e) {
      if (tx.version < 0) {
        // An owner who is told that it has stopped must be free to begin another.
        undo();
      }
      throw e;
    } finally {
      lock.unlock();
    }
  }

  /** As {@link #call}, with no result. */
  void run(Runnable call) {
    boolean _ =
        call(
            () -> {
              call.run();
              return true;
            });
  }

  void cancel() {
    if (writer.holdsTurn() && !lock.isHeldByCurrentThread()) {
      abortAndWait(Version.CANCELLED);
    } else {
      abort(Version.CANCELLED);
    }
  }

  void commit() {
    writer.awaitDurable(handToLog());
  }

  private long handToLog() {
    writer.requireNotLogThread();
    lock.lock();
    try {
      if (!end()) {
        throw Version.refusal(tx.version);
      }
      return writer.commit(tx, null);
    } finally {
      lock.unlock();
    }
  }

  void rollBack() {
    undo();
    long commit = seen;
    seen = NOT_ENDED;
    if (commit != NOT_ENDED && tx.version == Version.ENDED && !writer.isLogThread()) {
      writer.awaitDurable(commit);
    }
  }

  private void undo() {
    lock.lock();
    try {
      if (end()) {
        seen = writer.rollBack(tx);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Returns whether this call is the one that ends it. */
  private boolean end() {
    boolean first = !ended;
    ended = true;
    if (deadline != null) {
      deadline.close();
    }
    return first;
  }
}
