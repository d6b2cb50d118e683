package org.kithdb.internal.engine;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The right to write, which one transaction has at a time.
 *
 * <p>A thread that finds it free takes it, though others wait, since waking one takes longer than
 * most turns. Once the first waiter has been passed over for a while, it is next. That waiter also
 * asks an idle open transaction to give the turn up, so nothing is parked unless someone waits.
 */
final class Turn {
  /** A turn is usually over sooner than a thread can be put to sleep and woken. */
  private static final int SPINS = 2000;

  private static final long PASSED_OVER_NANOS = 5_000_000;

  /** How often a waiter looks whether it should give up. */
  private static final long POLL_NANOS = 20_000_000;

  /** An open transaction, which holds the turn also while no thread is in it. */
  interface Tenant {
    /** Gives the turn up and returns 0, or returns the nanoseconds after which it may. */
    long yieldIfIdle();
  }

  private final AtomicBoolean taken = new AtomicBoolean();
  private final Queue<Thread> waiters = new ConcurrentLinkedQueue<>();
  private volatile boolean reservedForFirstWaiter;
  private volatile @Nullable Thread holder;
  private volatile @Nullable Tenant tenant;

  boolean tryTake() {
    return !reservedForFirstWaiter && seize();
  }

  /** Waits for the turn, and returns false if {@code givesUp} comes true first. */
  boolean take(BooleanSupplier givesUp) {
    for (int i = 0; i < SPINS; i++) {
      if (tryTake()) {
        return true;
      }
      Thread.onSpinWait();
    }
    Thread self = Thread.currentThread();
    waiters.add(self);
    boolean interrupted = false;
    try {
      while (!self.equals(waiters.peek())) {
        if (givesUp.getAsBoolean()) {
          return false;
        }
        interrupted |= sleep(POLL_NANOS);
      }
      for (long since = System.nanoTime(); !seize(); ) {
        if (givesUp.getAsBoolean()) {
          return false;
        }
        reservedForFirstWaiter = System.nanoTime() - since > PASSED_OVER_NANOS;
        Tenant open = tenant;
        interrupted |= sleep(open == null ? POLL_NANOS : Math.min(open.yieldIfIdle(), POLL_NANOS));
      }
      return true;
    } finally {
      leaveQueue(self);
      if (interrupted) {
        self.interrupt();
      }
    }
  }

  void give() {
    holder = null;
    tenant = null;
    taken.set(false);
    wakeFirstWaiter();
  }

  /** Passes the turn from this thread to an open transaction. */
  void letTo(Tenant open) {
    tenant = open;
    wakeFirstWaiter();
  }

  /** Notes the thread that would wait for itself if it asked for the turn, if there is one. */
  void moveTo(@Nullable Thread thread) {
    holder = thread;
  }

  boolean isHeldByThisThread() {
    return Thread.currentThread().equals(holder);
  }

  boolean isAwaited() {
    return !waiters.isEmpty();
  }

  private boolean seize() {
    if (taken.get() || !taken.compareAndSet(false, true)) {
      return false;
    }
    holder = Thread.currentThread();
    return true;
  }

  private void leaveQueue(Thread self) {
    if (self.equals(waiters.peek())) {
      reservedForFirstWaiter = false;
    }
    waiters.remove(self);
    if (!isHeldByThisThread()) {
      wakeFirstWaiter();
    }
  }

  private void wakeFirstWaiter() {
    LockSupport.unpark(waiters.peek());
  }

  /** Returns whether the thread was interrupted, which must not cut the next sleep short. */
  private boolean sleep(long nanos) {
    LockSupport.parkNanos(this, nanos);
    return Thread.interrupted();
  }
}
