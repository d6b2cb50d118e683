package org.kithdb.internal.cypher.execute.batch;

import org.kithdb.internal.cypher.value.Errors;

/** Arithmetic on numbers of rows. Rows that are only counted can be more than a long holds. */
public final class Weights {
  private Weights() {}

  public static long multiply(long rows, long more) {
    return checked(Math.multiplyHigh(rows, more) == 0 ? rows * more : -1);
  }

  public static long add(long rows, long more) {
    return checked(rows + more);
  }

  private static long checked(long rows) {
    if (rows < 0) {
      throw Errors.overflow("The number of rows");
    }
    return rows;
  }
}
