package org.kithdb.internal.server.work;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.show.TransactionMonitor;
import org.kithdb.internal.replay.Answer;

/**
 * One try at a call, with its time limit. A read that sends rows before it has ended says so here,
 * and waits here for its client. For the thread that runs the call, and the {@link Watchdog}.
 */
public final class Execution {
  /** How long a read may wait for its client in all, besides its own time. */
  static final long PATIENCE_NANOS = TimeUnit.HOURS.toNanos(1);

  /** How often a waiting read looks whether it has been cancelled. */
  private static final long POLL_MILLIS = 20;

  /** The thread that a call runs on. */
  interface Host {
    /** Lets the thread wait for a client from now on, or throws. */
    void allowWaiting();
  }

  private final Dispatcher dispatcher;
  private final Call<?> call;
  private final Host host;
  private @Nullable ReadTx tx;
  private @Nullable Answer answer;
  private BooleanSupplier isAwaited = () -> false;
  private volatile long deadline;

  /** By {@link System#nanoTime}. It counts only while the call is restartable. */
  private long sliceEnd;

  private boolean restartable;
  private boolean streaming;
  private long patience;
  private long waited;

  /** The first {@code patience} nanoseconds of waiting for the client postpone the deadline. */
  Execution(Dispatcher dispatcher, Call<?> call, long deadline, long patience, Host host) {
    this.dispatcher = dispatcher;
    this.call = call;
    this.deadline = deadline;
    this.patience = patience;
    this.host = host;
  }

  /** Has it cancelled after a slice of its time, to start again, unless it streams by then. */
  Execution sliced(long nanos) {
    long now = System.nanoTime();
    if (nanos < deadline - now) {
      restartable = true;
      sliceEnd = now + nanos;
    }
    return this;
  }

  /** Makes it a step of an open transaction, which others may be waiting for. */
  Execution asStep(Answer told, BooleanSupplier awaited) {
    answer = told;
    isAwaited = awaited;
    return this;
  }

  /** Where to note what the client is told, if the call may have to be repeated. */
  @Nullable Answer answer() {
    return answer;
  }

  /** The transactions that its caller may see and end. */
  TransactionMonitor monitor() {
    return dispatcher.activities().seenBy(call.caller());
  }

  /** Whether it may be cancelled and started again, so that none of its rows may leave yet. */
  public boolean isRestartable() {
    return restartable;
  }

  /** Makes this the last try, on a thread that may {@link #await}. Throws if that cannot be. */
  public void startStreaming() {
    if (!streaming) {
      host.allowWaiting();
      synchronized (this) {
        requireLive();
        restartable = false;
      }
      streaming = true;
    }
  }

  /** Waits until the client has made room for more rows, or throws if the call must end. */
  public void await(CompletableFuture<?> room) {
    await(room, () -> {});
  }

  /** As {@link #await(CompletableFuture)}, and runs {@code hurry} if it is holding up a writer. */
  public void await(CompletableFuture<?> room, Runnable hurry) {
    if (room.isDone()) {
      return;
    }
    long start = System.nanoTime();
    long due = deadline;
    deadline = due + patience;
    try {
      do {
        requireLive();
        dispatcher.requireStreamsWelcome();
        if (isAwaited.getAsBoolean()) {
          hurry.run();
        }
      } while (!completesSoon(room));
    } finally {
      long excused = Math.min(System.nanoTime() - start, patience);
      patience -= excused;
      waited += excused;
      deadline = due + excused;
    }
  }

  /** The nanoseconds by which waiting has postponed the deadline. */
  long waited() {
    return waited;
  }

  void begin(ReadTx transaction) {
    tx = transaction;
  }

  synchronized void cancelIfLate(long now) {
    if (now - (restartable ? sliceEnd : deadline) > 0 || call.isAbandoned().getAsBoolean()) {
      requireNonNull(tx).cancel();
    }
  }

  private void requireLive() {
    var _ = requireNonNull(tx).commitNumber();
  }

  private static boolean completesSoon(CompletableFuture<?> future) {
    try {
      future.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException _) {
      return false;
    } catch (InterruptedException _) {
      throw Failures.shuttingDown();
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }
}
