package org.kithdb.internal.cypher.vector;

import java.util.Arrays;

/** The unboxed values of one expression for the rows of a batch. A null has the value zero. */
public final class Vector {
  private static final long[] NO_VALUES = {};
  private static final boolean[] NO_NULLS = {};

  public VectorType type = VectorType.BOOLEAN;
  public long[] values = NO_VALUES;
  public boolean[] nulls = NO_NULLS;

  /** False if no row is null. */
  public boolean mayHaveNulls;

  /** Prepares for some rows, of which none is null yet. */
  public long[] reset(VectorType newType, int rows) {
    type = newType;
    if (values.length < rows) {
      values = new long[Math.max(rows, 2 * values.length)];
      nulls = new boolean[values.length];
    } else if (mayHaveNulls) {
      Arrays.fill(nulls, false);
    }
    mayHaveNulls = false;
    return values;
  }

  public void setNull(int row) {
    values[row] = 0;
    nulls[row] = true;
    mayHaveNulls = true;
  }
}
