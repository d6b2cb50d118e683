package org.kithdb.internal.server.net;

import org.kithdb.internal.server.work.MemoryBudget;

/**
 * What one call holds of the {@link MemoryBudget}: its request until it has run, and then its
 * result. A call's steps follow one another, so this needs no lock.
 */
public final class MemoryReservation {
  private final MemoryBudget budget;
  private long bytes;

  /** Starts with nothing. */
  public MemoryReservation(MemoryBudget budget) {
    this.budget = budget;
  }

  /** Holds this many bytes instead, or throws and holds none. */
  public void set(long wanted) {
    budget.giveBack(handOver());
    budget.take(wanted);
    bytes = wanted;
  }

  /** Returns what it holds, which the caller must give back. */
  public long handOver() {
    long held = bytes;
    bytes = 0;
    return held;
  }
}
