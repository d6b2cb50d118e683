package org.kithdb.internal.cypher.spill;

import org.kithdb.internal.cypher.runtime.Budget;

/** The part of a budget that one operator holds, and could spill. */
public final class Reservation {
  private static final long LARGEST_FLOOR = 256 << 10;
  private static final int FLOORS_IN_LIMIT = 16;

  private final Budget budget;
  private long held;
  private long margin;

  public Reservation(Budget budget) {
    this.budget = budget;
  }

  /** What an operator takes however scarce memory is, since less would not get any work done. */
  static long floor(Budget budget) {
    return Math.min(LARGEST_FLOOR, budget.limit() / FLOORS_IN_LIMIT);
  }

  /** Holds more, or returns false if it is time to spill. */
  public boolean tryHold(long bytes) {
    if (!budget.tryHold(bytes)) {
      if (held + bytes > floor(budget)) {
        return false;
      }
      budget.hold(bytes);
    }
    held += bytes;
    return true;
  }

  /**
   * As {@link #tryHold}, for a hash table, which stays on the heap once it is full. It holds a
   * margin too, so that the sort of the rows that come after has room for long runs.
   */
  public boolean tryHoldWithMargin(long bytes) {
    boolean fits = tryHold(bytes + bytes / 4);
    margin += fits ? bytes / 4 : 0;
    return fits;
  }

  public void releaseMargin() {
    release(margin);
    margin = 0;
  }

  /** Holds more, or ends the statement. */
  public void hold(long bytes) {
    budget.hold(bytes);
    held += bytes;
  }

  public long held() {
    return held;
  }

  public void release(long bytes) {
    budget.release(bytes);
    held -= bytes;
  }

  public void releaseAll() {
    release(held);
    margin = 0;
  }

  /** See {@link Budget#free}. */
  public void freeAll() {
    budget.free(held);
    held = 0;
    margin = 0;
  }
}
