package org.kithdb.internal.cypher.execute.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Comparisons;
import org.kithdb.internal.cypher.vector.Batch;
import org.kithdb.internal.cypher.vector.Vector;
import org.kithdb.internal.cypher.vector.VectorExpression;
import org.kithdb.internal.cypher.vector.VectorType;

/**
 * {@code min} or {@code max}. Of equal values, such as 1 and 1.0, the choice is by the values and
 * not by their order, so that it does not depend on the threads.
 */
final class Extremes implements Accumulator {
  private static final int GROUP_BYTES = 48;

  private final VectorExpression.Run argument;
  private final int sign;
  private final Frame frame;
  private boolean isTyped;

  /** Null if the values are boxed. */
  private @Nullable VectorType type;

  private long[] ranks = {};
  private boolean[] hasRank = {};
  private @Nullable Object[] boxed = {};
  private long boxedBytes;

  Extremes(VectorExpression.Run argument, boolean isMax, Frame frame) {
    this.argument = argument;
    sign = isMax ? 1 : -1;
    this.frame = frame;
  }

  @Override
  public void grow(int groups) {
    if (ranks.length < groups) {
      ranks = Arrays.copyOf(ranks, Math.max(groups, 2 * ranks.length));
      Arrays.fill(ranks, hasRank.length, ranks.length, sign > 0 ? Long.MIN_VALUE : Long.MAX_VALUE);
      hasRank = Arrays.copyOf(hasRank, ranks.length);
      boxed = Arrays.copyOf(boxed, ranks.length);
    }
  }

  @Override
  public void add(Batch batch, int[] groups, long @Nullable [] weights) {
    if (!isTyped) {
      isTyped = true;
      VectorType stable = argument.stableType(batch);
      type = stable != null && stable.isRanked() ? stable : null;
    }
    if (type == null) {
      for (int row = 0; row < batch.size; row++) {
        offer(groups[row], argument.eval(batch, row));
      }
      return;
    }
    Vector values = argument.evaluateAs(type, batch);
    for (int row = 0; row < batch.size; row++) {
      if (!values.nulls[row]) {
        offer(groups[row], type.rank(values.values[row]));
      }
    }
  }

  private void offer(int group, long rank) {
    hasRank[group] = true;
    ranks[group] = sign > 0 ? Math.max(ranks[group], rank) : Math.min(ranks[group], rank);
  }

  private void offer(int group, @Nullable Object value) {
    Object best = boxed[group];
    if (value != null && (best == null || sign * compare(value, best) > 0)) {
      boxed[group] = value;
      boxedBytes += frame.budget.sizeOf(value) - (best == null ? 0 : frame.budget.sizeOf(best));
    }
  }

  private static int compare(Object value, Object best) {
    int order = Comparisons.order(value, best);
    return order != 0 || value.equals(best) ? order : value.toString().compareTo(best.toString());
  }

  @Override
  public void merge(Accumulator other, int[] groups, int count) {
    var that = (Extremes) other;
    if (!isTyped) {
      isTyped = that.isTyped;
      type = that.type;
    }
    for (int i = 0; i < count; i++) {
      if (that.hasRank[i]) {
        offer(groups[i], that.ranks[i]);
      }
      offer(groups[i], that.boxed[i]);
    }
  }

  @Override
  public @Nullable Object result(int group) {
    return type != null && hasRank[group] ? type.fromRank(ranks[group]) : boxed[group];
  }

  @Override
  public long rank(int group) {
    if (!hasRank[group]) {
      return UNRANKED;
    }
    // The two zeros have the ranks -1 and 0.
    return type == VectorType.FLOAT && ranks[group] == -1 ? 0 : ranks[group];
  }

  @Override
  public long bytes() {
    return boxedBytes + (long) GROUP_BYTES * ranks.length;
  }
}
