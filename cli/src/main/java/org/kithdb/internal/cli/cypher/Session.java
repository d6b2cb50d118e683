package org.kithdb.internal.cli.cypher;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.CancelledException;
import org.kithdb.error.KithException;
import org.kithdb.query.QueryResult;
import org.kithdb.query.QuerySummary;
import org.kithdb.query.Row;

/** One person's parameters and transaction, wherever the graph is. */
abstract sealed class Session implements AutoCloseable permits LocalSession, RemoteSession {
  enum NameKind {
    LABEL,
    TYPE,
    KEY,
    PROCEDURE
  }

  final Map<String, @Nullable Object> parameters = new TreeMap<>();

  private boolean begun;

  /** A failed transaction stays until it is ended, or what follows would commit without it. */
  private boolean failed;

  private volatile boolean cancelled;

  /** What stops the running work. Under this session's lock, so that it stops nothing later. */
  private @Nullable Runnable stop;

  /** Reaches the graph ahead of a shell's first statement, and says where that is. */
  abstract String open();

  /**
   * Runs a statement, and gives its rows to {@code receiver} until that returns false. A read's
   * come as they are made, and a write's when it has succeeded, with any commit of its own.
   */
  abstract QuerySummary run(String text, Predicate<Row> receiver);

  /** As {@link #run}, for a parameter's value. */
  abstract QueryResult evaluate(String text);

  /** Some names of a kind that start with a prefix, in any case. */
  abstract Stream<String> names(NameKind kind, String prefix, int most);

  abstract void beginTransaction();

  abstract void endTransaction(boolean commits);

  /** Rolls back an open transaction. */
  @Override
  public abstract void close();

  final boolean inTransaction() {
    return begun;
  }

  final void begin() {
    if (begun) {
      throw new KithException("A transaction is already open. End it with :commit or :rollback.");
    }
    beginTransaction();
    begun = true;
  }

  final void commit() {
    if (failed) {
      rollback();
      throw new KithException("The transaction had failed, so it was rolled back.");
    }
    if (cancelled) {
      rollback();
      throw cancellation();
    }
    end(true);
  }

  final void rollback() {
    end(false);
  }

  private void end(boolean commits) {
    if (!begun) {
      throw new KithException("No transaction is open. Start one with :begin.");
    }
    begun = false;
    failed = false;
    endTransaction(commits);
  }

  final void requireNotFailed() {
    if (failed) {
      throw new KithException("The transaction has failed. End it with :rollback.");
    }
  }

  /** Does some work in the open transaction, which can only roll back if that fails. */
  final <T> T orFailTransaction(Supplier<T> work) {
    failed = true;
    T result = work.get();
    failed = false;
    return result;
  }

  /** Stops the running statement, and those after it until {@link #resume}. Any thread may call. */
  final synchronized void cancel() {
    cancelled = true;
    if (stop != null) {
      stop.run();
    }
  }

  final void resume() {
    cancelled = false;
  }

  final boolean isCancelled() {
    return cancelled;
  }

  /** Does some work, during which {@link #cancel} runs {@code stopper}. */
  final <T> T cancellably(Runnable stopper, Supplier<T> work) {
    stopWith(stopper);
    try {
      if (cancelled) {
        throw cancellation();
      }
      return work.get();
    } finally {
      stopWith(null);
    }
  }

  private synchronized void stopWith(@Nullable Runnable stopper) {
    stop = stopper;
  }

  static CancelledException cancellation() {
    return new CancelledException("The transaction was cancelled, and changed nothing.");
  }
}
