package org.kithdb.internal.cypher.execute.aggregate;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.expression.Sum;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Vector;
import org.kithdb.internal.cypher.vector.VectorExpression;
import org.kithdb.internal.cypher.vector.VectorType;

/**
 * {@code sum} or {@code avg}. A group that has taken only integers is a total and a count in one
 * array, and gets a {@link Sum} once it needs more.
 */
final class Sums implements Accumulator {
  private static final int SUM_BYTES = 96;
  private static final int GROUP_BYTES = 60;

  private final VectorExpression.Run argument;
  private final Supplier<Sum> maker;
  private final boolean isMean;

  /** For group {@code g}: its total at {@code 2g}, and its count at {@code 2g + 1}. */
  private long[] integers = {};

  private @Nullable Sum[] sums = {};
  private int sumCount;

  Sums(VectorExpression.Run argument, Supplier<Sum> maker, boolean isMean) {
    this.argument = argument;
    this.maker = maker;
    this.isMean = isMean;
  }

  @Override
  public void grow(int groups) {
    if (sums.length < groups) {
      sums = Arrays.copyOf(sums, Math.max(groups, 2 * sums.length));
      integers = Arrays.copyOf(integers, 2 * sums.length);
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
          sumOf(groups[row]).add(value, weights == null ? 1 : weights[row]);
        }
      }
    }
  }

  private void addIntegers(Vector values, int rows, int[] groups, long @Nullable [] weights) {
    for (int row = 0; row < rows; row++) {
      if (values.nulls[row]) {
        continue;
      }
      if (weights == null) {
        addTotal(groups[row], values.values[row], 1);
      } else {
        sumOf(groups[row]).addInteger(values.values[row], weights[row]);
      }
    }
  }

  private void addTotal(int group, long total, long count) {
    long before = integers[2 * group];
    long after = before + total;
    if (((before ^ after) & (total ^ after)) < 0 || (sumCount > 0 && sums[group] != null)) {
      sumOf(group).addTotal(total, count);
    } else {
      integers[2 * group] = after;
      integers[2 * group + 1] += count;
    }
  }

  private void addFloats(Vector values, int rows, int[] groups, long @Nullable [] weights) {
    for (int row = 0; row < rows; row++) {
      if (!values.nulls[row]) {
        double value = Double.longBitsToDouble(values.values[row]);
        sumOf(groups[row]).addFloat(value, weights == null ? 1 : weights[row]);
      }
    }
  }

  private Sum sumOf(int group) {
    Sum sum = sums[group];
    if (sum == null) {
      sum = maker.get();
      sum.addTotal(integers[2 * group], integers[2 * group + 1]);
      sums[group] = sum;
      sumCount++;
    }
    return sum;
  }

  @Override
  public void merge(Accumulator other, int[] groups, int count) {
    var that = (Sums) other;
    for (int i = 0; i < count; i++) {
      Sum theirs = that.sums[i];
      if (theirs != null) {
        sumOf(groups[i]).merge(theirs);
      } else if (that.integers[2 * i + 1] > 0) {
        addTotal(groups[i], that.integers[2 * i], that.integers[2 * i + 1]);
      }
    }
  }

  @Override
  public @Nullable Object result(int group) {
    if (!hasOnlyIntegers(group)) {
      return sumOf(group).result();
    }
    return isMean ? (Object) mean(group) : (Object) integers[2 * group];
  }

  @Override
  public long rank(int group) {
    if (hasOnlyIntegers(group)) {
      return VectorType.rankOf(isMean ? mean(group) : (double) integers[2 * group]);
    }
    return result(group) instanceof Number number
        ? VectorType.rankOf(number.doubleValue() + 0.0)
        : UNRANKED;
  }

  private boolean hasOnlyIntegers(int group) {
    return sums[group] == null && integers[2 * group + 1] > 0;
  }

  private double mean(int group) {
    return (double) integers[2 * group] / integers[2 * group + 1];
  }

  @Override
  public long bytes() {
    return (long) GROUP_BYTES * sums.length + (long) SUM_BYTES * sumCount;
  }
}
