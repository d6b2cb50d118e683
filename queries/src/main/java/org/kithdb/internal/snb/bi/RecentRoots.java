package org.kithdb.internal.snb.bi;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.kithdb.ReadTx;
import org.kithdb.Scratch;

/**
 * One number for each of the threads that a scan of the timeline has met lately. Replies come soon
 * after their post, so this small table spares most of them a cache miss in the post's columns.
 */
final class RecentRoots {
  private static final int SLOTS = 1 << 15;
  private static final Scratch<RecentRoots> KIND = Scratch.of(RecentRoots::new);

  /** The root's row in the upper half, and its number in the lower. */
  private final long[] entries = new long[SLOTS];

  private RecentRoots() {}

  static RecentRoots borrow(ReadTx tx) {
    RecentRoots roots = tx.borrow(KIND);
    Arrays.fill(roots.entries, ReadTx.NONE);
    return roots;
  }

  void put(int root, int number) {
    entries[root & (SLOTS - 1)] = (long) root << Integer.SIZE | Integer.toUnsignedLong(number);
  }

  /** A root's number, which {@code lookUp} gives if it is not here. */
  int get(int root, IntUnaryOperator lookUp) {
    long entry = entries[root & (SLOTS - 1)];
    if ((int) (entry >> Integer.SIZE) == root) {
      return (int) entry;
    }
    int number = lookUp.applyAsInt(root);
    put(root, number);
    return number;
  }
}
