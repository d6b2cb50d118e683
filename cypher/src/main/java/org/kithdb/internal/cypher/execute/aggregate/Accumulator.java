package org.kithdb.internal.cypher.execute.aggregate;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.vector.Batch;

/** One aggregating function's running results, for all the groups of one thread. */
interface Accumulator {
  /** A group whose result is not known to be a number, and which must therefore not be dropped. */
  long UNRANKED = Long.MIN_VALUE;

  /** Makes room for the groups below a number. */
  void grow(int groups);

  /** Takes rows, each with its group and, unless they are all one, its weight. */
  void add(Batch batch, int[] groups, long @Nullable [] weights);

  /** Takes another thread's results, given what each of its groups is here. */
  void merge(Accumulator other, int[] groups, int count);

  @Nullable Object result(int group);

  /** A number that is less for a result that ORDER BY puts earlier, though not always strictly. */
  default long rank(int group) {
    return UNRANKED;
  }

  long bytes();
}
