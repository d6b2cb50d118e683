package org.kithdb.internal.cypher.execute.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.execute.batch.Weights;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Vector;
import org.kithdb.internal.cypher.vector.VectorExpression;

/** {@code count(*)}, or the count of the values that are not null. */
final class Counts implements Accumulator {
  private final VectorExpression.@Nullable Run argument;
  private long[] counts = {};

  Counts(VectorExpression.@Nullable Run argument) {
    this.argument = argument;
  }

  @Override
  public void grow(int groups) {
    if (counts.length < groups) {
      counts = Arrays.copyOf(counts, Math.max(groups, 2 * counts.length));
    }
  }

  @Override
  public void add(Batch batch, int[] groups, long @Nullable [] weights) {
    Vector values = argument == null ? null : argument.evaluate(batch);
    if (weights == null && (argument == null || (values != null && !values.mayHaveNulls))) {
      countEach(groups, batch.size);
      return;
    }
    for (int row = 0; row < batch.size; row++) {
      if (argument == null
          || (values != null ? !values.nulls[row] : argument.eval(batch, row) != null)) {
        counts[groups[row]] = Weights.add(counts[groups[row]], weights == null ? 1 : weights[row]);
      }
    }
  }

  void countEach(int[] groups, int rows) {
    if (counts.length == 1) {
      counts[0] += rows;
      return;
    }
    for (int row = 0; row < rows; row++) {
      counts[groups[row]]++;
    }
  }

  @Override
  public void merge(Accumulator other, int[] groups, int count) {
    long[] theirs = ((Counts) other).counts;
    for (int i = 0; i < count; i++) {
      counts[groups[i]] = Weights.add(counts[groups[i]], theirs[i]);
    }
  }

  @Override
  public Object result(int group) {
    return counts[group];
  }

  @Override
  public long rank(int group) {
    return counts[group];
  }

  @Override
  public long bytes() {
    return 3L * Long.BYTES * counts.length;
  }
}
