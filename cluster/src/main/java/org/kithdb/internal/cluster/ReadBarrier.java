package org.kithdb.internal.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;

/**
 * Holds calls back until this member has applied all that was committed when they arrived.
 *
 * <p>It commits an empty entry for all who are waiting, and lets them go once the changes before it
 * are applied here. Only a leader with a majority can commit one. Ratis's read index would spare
 * the sync, but it asks the majority only once for each commit index, so an idle leader that is cut
 * off would still pass.
 */
final class ReadBarrier implements AutoCloseable {
  /** Longer than an election, so that calls wait for one and do not fail. */
  private static final long PATIENCE_NANOS = SECONDS.toNanos(4);

  private static final long RETRY_NANOS = 25_000_000;
  private static final long LEAST_WAIT_NANOS = 2_000_000;

  private record Waiter(Consumer<@Nullable CallException> callback, long since) {}

  private final Raft raft;
  private final Thread thread =
      Thread.ofPlatform().name("kith-barrier").daemon().unstarted(this::run);
  private final BlockingQueue<Waiter> arrivals = new LinkedBlockingQueue<>();
  private volatile long applied;
  private volatile boolean refusing;
  private volatile boolean closed;

  ReadBarrier(Raft raft) {
    this.raft = raft;
    thread.start();
  }

  /** See {@link Cluster#whenCurrent}. */
  void whenCurrent(Consumer<@Nullable CallException> callback) {
    arrivals.add(new Waiter(callback, System.nanoTime()));
    LockSupport.unpark(thread);
  }

  void applied(long index) {
    applied = index;
    LockSupport.unpark(thread);
  }

  /**
   * Fails every waiter during an action that waits for them, and that keeps entries from applying.
   */
  void refuseDuring(Runnable action) {
    refusing = true;
    try {
      action.run();
    } finally {
      refusing = false;
    }
  }

  private void run() {
    var waiting = new ArrayDeque<Waiter>();
    while (!closed) {
      arrivals.drainTo(waiting);
      if (waiting.isEmpty()) {
        LockSupport.park(this);
      } else if (!refusing && passes()) {
        waiting.forEach(waiter -> waiter.callback.accept(null));
        waiting.clear();
      } else {
        while (!waiting.isEmpty()
            && (refusing || System.nanoTime() - waiting.element().since > PATIENCE_NANOS)) {
          waiting.remove().callback.accept(unavailable());
        }
        Pause.nanos(RETRY_NANOS);
      }
    }
  }

  private boolean passes() {
    try {
      long index = raft.commit(new Entry.Barrier());
      for (long start = System.nanoTime(); !awaitApplied(index, start); ) {
        if (refusing || System.nanoTime() - start > PATIENCE_NANOS) {
          return false;
        }
        // A follower hears that an entry is committed only with the next, or with a heartbeat.
        long _ = raft.commit(new Entry.Barrier());
      }
      return true;
    } catch (IOException | RuntimeException _) {
      return false;
    }
  }

  /**
   * Waits for about as long as it has since {@code start}, so that barriers come ever more rarely.
   */
  private boolean awaitApplied(long index, long start) {
    long now = System.nanoTime();
    long end = now + Math.clamp(now - start, LEAST_WAIT_NANOS, RETRY_NANOS);
    for (; applied < index && end - now > 0; now = System.nanoTime()) {
      LockSupport.parkNanos(this, end - now);
    }
    return applied >= index;
  }

  private CallException unavailable() {
    return new CallException(
        ErrorCode.UNAVAILABLE,
        "Member %s cannot reach a majority of its cluster, or is catching up. Nothing was changed. Try again, or try another member."
            .formatted(raft.self.name()));
  }

  /** Nobody may be waiting. */
  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(thread);
  }
}
