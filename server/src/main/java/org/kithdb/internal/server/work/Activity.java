package org.kithdb.internal.server.work;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.cypher.show.SessionListing;
import org.kithdb.internal.cypher.show.TransactionMonitor;

/**
 * A call or an open transaction, as SHOW TRANSACTIONS lists it. Termination and the commit race for
 * its state, so a transaction that is reported as terminated never commits.
 */
final class Activity {
  static final String ID_PREFIX = SessionListing.DATABASE + "-transaction-";

  private enum State {
    ACTIVE,
    TERMINATED,
    COMMITTING
  }

  private record Query(long number, String text) {}

  final long number;
  final Caller caller;

  private final long startMillis = System.currentTimeMillis();
  private final long startNanos = System.nanoTime();
  private final AtomicReference<State> state = new AtomicReference<>(State.ACTIVE);
  private volatile @Nullable Query query;
  private volatile boolean blocked;
  private volatile Runnable wakeUp = () -> {};

  Activity(long number, Caller caller) {
    this.number = number;
    this.caller = caller;
  }

  void startQuery(long queryNumber, String text) {
    query = new Query(queryNumber, text);
  }

  void endQuery() {
    query = null;
  }

  /** Says whether it is waiting for a thread, or for the turn to write. */
  void setBlocked(boolean waits) {
    blocked = waits;
  }

  /** Sets what ends a wait that the {@link Watchdog} does not watch. It must not block. */
  void onTermination(Runnable action) {
    wakeUp = action;
  }

  /** Returns false if it is too late, because the commit has begun. */
  boolean terminate() {
    State before = state.compareAndExchange(State.ACTIVE, State.TERMINATED);
    if (before == State.ACTIVE) {
      wakeUp.run();
    }
    return before != State.COMMITTING;
  }

  boolean isTerminated() {
    return state.get() == State.TERMINATED;
  }

  /** Passes the last point at which it can be terminated, or throws if it has been. */
  void beginCommit() {
    if (!state.compareAndSet(State.ACTIVE, State.COMMITTING)) {
      throw Failures.terminated();
    }
  }

  /** Termination stops work as a time limit does. This gives the failure its true cause. */
  CallException explain(Throwable failure) {
    CallException explained = Failures.explain(failure);
    return explained.code() == ErrorCode.TIMEOUT && isTerminated()
        ? Failures.terminated()
        : explained;
  }

  TransactionMonitor.Entry describe() {
    Query current = query;
    return new TransactionMonitor.Entry(
        ID_PREFIX + number,
        current == null ? "" : "query-" + current.number,
        caller.protocol(),
        caller.connectionId(),
        caller.clientAddress(),
        caller.login().user(),
        current == null ? "" : current.text,
        Instant.ofEpochMilli(startMillis),
        status(),
        Duration.ofNanos(System.nanoTime() - startNanos).truncatedTo(ChronoUnit.MILLIS));
  }

  private String status() {
    return switch (requireNonNull(state.get())) {
      case ACTIVE -> blocked ? "Blocked" : "Running";
      case TERMINATED -> "Terminated";
      case COMMITTING -> "Closing";
    };
  }
}
