package org.kithdb.internal.server.work;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/**
 * A client's wait for the turn to write, which the engine cannot interrupt. Either the waiting
 * thread ends it or the {@link Watchdog} gives it up, and whichever is first answers the client.
 */
final class WriteLockWaiter {
  private enum State {
    WAITING,
    ENDED,
    GIVEN_UP
  }

  private final long deadline;
  private final BooleanSupplier isAbandoned;
  private final AtomicReference<State> state = new AtomicReference<>(State.WAITING);

  WriteLockWaiter(long deadline, BooleanSupplier isAbandoned) {
    this.deadline = deadline;
    this.isAbandoned = isAbandoned;
  }

  /** Returns false, however often it is called, if the client has been answered already. */
  boolean end() {
    return state.compareAndExchange(State.WAITING, State.ENDED) != State.GIVEN_UP;
  }

  /** Ends the wait because the turn has come, and throws if it came too late. */
  void take() {
    if (!end()) {
      throw Failures.timeout();
    }
  }

  boolean isOver() {
    return state.get() != State.WAITING;
  }

  /** Returns true if it gave up now, so that the caller must answer the client. */
  boolean giveUpIfLate(long now) {
    return !isOver()
        && (now - deadline > 0 || isAbandoned.getAsBoolean())
        && state.compareAndSet(State.WAITING, State.GIVEN_UP);
  }
}
