package org.kithdb.internal.cypher.execute.aggregate;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.expression.Sum;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Vector;
import org.kithdb.internal.cypher.vector.VectorExpression;
import org.kithdb.internal.cypher.vector.VectorType;

/** {@code sum} or {@code avg}. */
final class Sums implements Accumulator {
  private static final int SUM_BYTES = 96;

  private final VectorExpression.Run argument;
  private final Supplier<Sum> maker;
  private Sum[] sums = {};
  private int size;

  Sums(VectorExpression.Run argument, Supplier<Sum> maker) {
    this.argument = argument;
    this.maker = maker;
  }

  @Override
  public void grow(int groups) {
    if (sums.length < groups) {
      sums = Arrays.copyOf(sums, Math.max(groups, 2 * sums.length));
    }
    for (; size < groups; size++) {
      sums[size] = maker.get();
    }
  }

  @Override
  public void add(Batch batch, int[] groups, long @Nullable [] weights) {
    Vector values = argument.evaluate(batch);
    if (values != null && values.type == VectorType.INTEGER) {
      addIntegers(values, batch.size, groups, weights);
    } else if (values != null && values.type == VectorType.FLOAT) {
      addFloats(values, batch.size, groups, weights);
    } else {
      for (int row = 0; row < batch.size; row++) {
        Object value = argument.eval(batch, row);
        if (value != null) {
          sums[groups[row]].add(value, weights == null ? 1 : weights[row]);
        }
      }
    }
  }

  private void addIntegers(Vector values, int rows, int[] groups, long @Nullable [] weights) {
    for (int row = 0; row < rows; row++) {
      if (!values.nulls[row]) {
        sums[groups[row]].addInteger(values.values[row], weights == null ? 1 : weights[row]);
      }
    }
  }

  private void addFloats(Vector values, int rows, int[] groups, long @Nullable [] weights) {
    for (int row = 0; row < rows; row++) {
      if (!values.nulls[row]) {
        double value = Double.longBitsToDouble(values.values[row]);
        sums[groups[row]].addFloat(value, weights == null ? 1 : weights[row]);
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] groups, int count) {
    for (int i = 0; i < count; i++) {
      sums[groups[i]].merge(((Sums) other).sums[i]);
    }
  }

  @Override
  public @Nullable Object result(int group) {
    return sums[group].result();
  }

  @Override
  public long rank(int group) {
    return result(group) instanceof Number number
        ? VectorType.rankOf(number.doubleValue() + 0.0)
        : UNRANKED;
  }

  @Override
  public long bytes() {
    return (long) SUM_BYTES * size;
  }
}
