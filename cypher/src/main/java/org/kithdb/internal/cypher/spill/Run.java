package org.kithdb.internal.cypher.spill;

import org.kithdb.internal.cypher.runtime.Budget;

/**
 * Sorted rows, between two offsets of a spill file.
 *
 * @param widestRow the most that the values of one row weigh on the heap
 */
record Run(long start, long end, long rows, long widestRow) {
  private static final int LEAST_BUFFER_BYTES = 256;
  private static final int BUFFERS_IN_FLOOR = 8;

  /** This run and the one that comes next in the file, as one. */
  Run followedBy(Run next) {
    return new Run(start, next.end, rows + next.rows, Math.max(widestRow, next.widestRow));
  }

  /** The size of a buffer through which a run is written or read. */
  static int bufferBytes(Budget budget) {
    return (int) Math.max(LEAST_BUFFER_BYTES, Reservation.floor(budget) / BUFFERS_IN_FLOOR);
  }
}
