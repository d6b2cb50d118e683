package org.kithdb.internal.cypher.vector;

/** Comparisons that give 1 or 0, with no branch for the processor to mispredict. */
public final class Bits {
  private Bits() {}

  public static long isLess(long left, long right) {
    long difference = left - right;
    return (difference ^ ((left ^ right) & (difference ^ left))) >>> (Long.SIZE - 1);
  }

  public static long isAtMost(long value, long bound) {
    return isLess(bound, value) ^ 1;
  }

  public static long isNotZero(long value) {
    return (value | -value) >>> (Long.SIZE - 1);
  }
}
